#include "live.h"

#include "common/recording.h"
#include "recording.h"

static const char *name_unit(void *context, larch_unit unit) {
    larch_recorder_def usual = arena_recorder_def(((debugging *)context)->game);
    return usual.name(usual.context, unit);
}

void show_scene(const debugging *d) {
    arena_record_scene(d->game, d->other_recorder);
    arena_record_scene(d->game, larch_live_recorder(d->live));
}

static bool reload(void *context) {
    const debugging *d = context;
    bool taken = arena_read_again(d->game);
    if (taken) show_scene(d);
    return taken;
}

bool start_debugging(debugging *d, uint16_t port, FILE *address_to) {
    larch_live_def def = {port,
                          .title = arena_recorder_def(d->game).title,
                          .name = name_unit,
                          .clock_ns = read_clock_ns,
                          .reload = reload,
                          .context = d};
    d->live = larch_live_start(arena_world(d->game), &def);
    if (!d->live) return false;
    (void)fprintf(address_to, "Open the live debugger in a browser. Ctrl-C ends the game.\n%s\n",
                  larch_live_url(d->live));
    (void)fflush(address_to);
    return true;
}

bool update_debugging(const debugging *d) {
    if (larch_live_has_browser(d->live)) arena_record_figures(d->game, larch_live_recorder(d->live));
    return larch_live_update(d->live);
}

void stop_debugging(debugging *d) {
    larch_live_stop(d->live);
    d->live = NULL;
}
