#include "game/veterans.h"

#include <stdio.h>
#include <stdlib.h>

static const char *path_of(const char *name) {
    static char path[4096];
    const char *source = getenv("LARCH_SOURCE_DIR");
    (void)snprintf(path, sizeof path, "%s/tests/game/fixtures/%s", source ? source : ".", name);
    return path;
}

static void do_nothing(larch_call *call) {
    (void)call;
}

void load_veteran(rig *r) {
    game_hook = do_nothing;
    r->program = larch_load(r->library, path_of("veteran.json"));
    ck_assert_msg(r->program, "%s", r->messages);
}

larch_bytes read_fixture(const char *name) {
    static unsigned char bytes[1 << 14];
    FILE *file = fopen(path_of(name), "rb");
    ck_assert_msg(file, "cannot open %s", name);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    return (larch_bytes){bytes, size};
}
