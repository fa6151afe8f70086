/* libFuzzer's way in. LARCH_FUZZ_TARGET names the target. */
#include "fuzz/targets.h"
#include "property/random_brain.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* In Larch's binary formats, bytes that move are nearly always refused, so most changes there are to one byte. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const int steps[] = {1, -1, 2, -2, 4, 8, -8, 16, 64, -64, 128};
    if (size < 5 || memcmp(data, "LARCH", 5) != 0 || seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    uint32_t luck = scramble(seed, 0);
    uint8_t *byte = &data[scramble(seed, 1) % size];
    *byte = (uint8_t)(luck % 3   ? *byte + steps[luck / 3 % COUNT(steps)]
                      : luck % 2 ? data[luck % size]
                                 : (int)(luck >> 8));
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static target_fn *target;
    const char *name = target ? NULL : getenv("LARCH_FUZZ_TARGET");
    if (name) target = find_target(name);
    if (!target) {
        (void)fputs("LARCH_FUZZ_TARGET must name a target\n", stderr);
        _Exit(2);
    }
    target((larch_bytes){data, size});
    return 0;
}
