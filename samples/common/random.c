#include "random.h"

/* Spreads a small difference over all bits, so that neighbouring seeds give unrelated games. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

random_stream random_start(uint64_t seed, uint64_t stream_number) {
    return (random_stream){scramble(scramble(seed + 1) + stream_number)};
}

uint32_t random_draw(random_stream *stream, uint32_t bound) {
    stream->state = stream->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((stream->state >> 32) * bound >> 32);
}

int random_weighted(random_stream *stream, const int32_t *weights, int count) {
    uint32_t total = 0;
    for (int i = 0; i < count; i++)
        if (weights[i] > 0) total += (uint32_t)weights[i];
    int64_t rest = random_draw(stream, total);
    for (int i = 0; i < count; i++) {
        if (weights[i] > 0) rest -= weights[i];
        if (rest < 0) return i;
    }
    return -1;
}
