/* Stands in for the writers that do not exist yet. */
#include "formats/writer.h"

#define BRAIN_WRITER(name)                                                               \
    __attribute__((weak)) void name(writer *out) {                                       \
        larch_error(out->around->found, (position){0}, "bad-call", #name " is missing"); \
    }
#define PALETTE_WRITER(name)                                                          \
    __attribute__((weak)) const char *name(const catalog *offered, findings *found) { \
        (void)offered;                                                                \
        larch_error(found, (position){0}, "bad-call", #name " is missing");           \
        return "";                                                                    \
    }

BRAIN_WRITER(larch_write_groot)
BRAIN_WRITER(larch_write_classic)
BRAIN_WRITER(larch_write_workspace)
BRAIN_WRITER(larch_write_json_brain)
PALETTE_WRITER(larch_groot_palette)
PALETTE_WRITER(larch_classic_palette)
PALETTE_WRITER(larch_workspace_palette)
