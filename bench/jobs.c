#define _POSIX_C_SOURCE 200809L
#include "jobs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_THREADS = 64 };

static struct {
    pthread_t threads[MOST_THREADS];
    uint32_t indices[MOST_THREADS];
    uint32_t workers, count;
    void (*job)(void *argument, uint32_t index); /* null to stop */
    void *argument;
    atomic_uint round, finished;
} pool;

static void *work(void *own_index) {
    uint32_t index = *(uint32_t *)own_index;
    for (unsigned seen = 0;; seen++) {
        while (atomic_load(&pool.round) == seen) sched_yield();
        if (!pool.job) return NULL;
        if (index < pool.count) pool.job(pool.argument, index);
        atomic_fetch_add(&pool.finished, 1);
    }
}

static void run(void *context, void (*job)(void *argument, uint32_t index), void *argument, uint32_t count) {
    (void)context;
    pool.job = job;
    pool.argument = argument;
    pool.count = count;
    atomic_store(&pool.finished, 1);
    atomic_fetch_add(&pool.round, 1);
    job(argument, 0);
    while (atomic_load(&pool.finished) < pool.workers) sched_yield();
}

larch_jobs start_jobs(uint32_t workers) {
    pool.workers = workers < MOST_THREADS ? workers : MOST_THREADS;
    for (uint32_t i = 1; i < pool.workers; i++) {
        pool.indices[i] = i;
        if (pthread_create(&pool.threads[i], NULL, work, &pool.indices[i])) exit(1);
    }
    return (larch_jobs){pool.workers, run, NULL};
}

void stop_jobs(void) {
    pool.job = NULL;
    atomic_fetch_add(&pool.round, 1);
    for (uint32_t i = 1; i < pool.workers; i++) pthread_join(pool.threads[i], NULL);
}
