/* A job system as a game has one: threads that are already there, and wait for work. */
#ifndef LARCH_BENCH_JOBS_H
#define LARCH_BENCH_JOBS_H

#include <larch/larch.h>

/* The caller is one of the workers. There is one such system at a time. */
larch_jobs start_jobs(uint32_t workers);
void stop_jobs(void);

#endif
