/* larch/live.h in a build without the debugger, so that a game links either way. */
#include "larch/live.h"
#include "runtime/world.h"

larch_live *larch_live_start(larch_world *world, const larch_live_def *def) {
    (void)def;
    larch_report(world, NULL,
                 &(larch_diagnostic){LARCH_ERROR, "", .code = "cannot-debug",
                                     .message = "this Larch was built without the live debugger, which needs civetweb "
                                                "and the viewer's page; see Meson's options `live` and `viewer`"});
    return NULL;
}

void larch_live_stop(larch_live *live) {
    (void)live;
}

const char *larch_live_url(const larch_live *live) {
    (void)live;
    return "";
}

bool larch_live_update(larch_live *live) {
    (void)live;
    return true;
}

bool larch_live_has_browser(const larch_live *live) {
    (void)live;
    return false;
}

larch_recorder *larch_live_recorder(larch_live *live) {
    (void)live;
    return NULL;
}

void larch_live_report(larch_live *live, const larch_diagnostic *diagnostic) {
    (void)live;
    (void)diagnostic;
}
