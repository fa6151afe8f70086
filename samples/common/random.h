/* Random numbers that are the same for one seed on every machine. */
#ifndef SAMPLES_RANDOM_H
#define SAMPLES_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

/* Streams of one seed with different numbers are unrelated, so a draw from one does not shift the others. */
random_stream random_start(uint64_t seed, uint64_t stream_number);

/* From 0 to `bound` - 1; 0 if `bound` is 0. */
uint32_t random_draw(random_stream *stream, uint32_t bound);

/* An index, with a chance in proportion to its weight, or -1 if no weight is above 0. The sum must fit 32 bits. */
int random_weighted(random_stream *stream, const int32_t *weights, int count);

#endif
