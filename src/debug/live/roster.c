/* The units that the browser can choose from. A frame's work is bounded, however many the world has. */
#define _GNU_SOURCE
#include "debug/live/debugger.h"

enum { HANDLES_A_FRAME = 2048, MS_BETWEEN_PASSES = 250 };

const char *larch_unit_name(void *live, larch_unit unit) {
    const larch_live_def *def = &((larch_live *)live)->def;
    const char *name = def->name ? def->name(def->context, unit) : NULL;
    return name ? name : "";
}

static const char *brain_of(const larch_live *live, larch_unit unit) {
    return larch_unit_program(live->tracer.world, unit)->info.brain;
}

/* ---- Searching ---- */

static bool matches(larch_live *live, larch_unit unit) {
    const roster *list = &live->roster;
    return !*list->search || same_unit(unit, list->named) || strcasestr(brain_of(live, unit), list->search) ||
           strcasestr(larch_unit_name(live, unit), list->search);
}

void larch_begin_search(roster *list, const char *text) {
    *list = (roster){.named = larch_parse_handle(text)};
    (void)snprintf(list->search, sizeof list->search, "%s", text);
}

void larch_continue_search(larch_live *live, uint64_t now_ms) {
    const larch_world *world = live->tracer.world;
    roster *list = &live->roster;
    if (now_ms < list->next_pass_ms) return;
    for (uint32_t left = HANDLES_A_FRAME; list->next_index < world->head.handle_count; list->next_index++) {
        if (list->finding.count == MOST_LISTED) break;
        if (!left--) return;
        larch_unit unit = {list->next_index, world->head.handles[list->next_index].generation};
        if (larch_exists(world, unit) && matches(live, unit)) list->finding.units[list->finding.count++] = unit;
    }
    list->found = list->finding;
    list->is_complete = true;
    list->finding.count = list->next_index = 0;
    list->next_pass_ms = now_ms + MS_BETWEEN_PASSES;
}

/* ---- Listing ---- */

static rank rank_of(larch_unit unit) {
    return (rank){unit.index, unit.generation};
}

/* Watched units have first claim to the room. */
static uint32_t choose_units(larch_live *live, rank chosen[MOST_LISTED]) {
    const larch_recorder *watching = live->recorder;
    const unit_list *others = live->roster.is_complete ? &live->roster.found : &live->roster.finding;
    uint32_t count = 0;
    for (uint32_t i = 0; i < watching->unit_count && count < MOST_LISTED; i++)
        if (matches(live, watching->units[i]->unit)) chosen[count++] = rank_of(watching->units[i]->unit);
    for (const larch_unit *each = others->units; each < others->units + others->count && count < MOST_LISTED; each++)
        if (larch_exists(live->tracer.world, *each) && !is_watching(&watching->tracer, each->index))
            chosen[count++] = rank_of(*each);
    larch_sort(chosen, count, sizeof *chosen);
    return count;
}

void larch_put_roster(larch_live *live, wire_writer *out) {
    rank chosen[MOST_LISTED];
    uint32_t count = choose_units(live, chosen);
    put_number(out, count);
    for (uint32_t i = 0; i < count; i++) {
        larch_unit unit = {(uint32_t)chosen[i].major, (uint32_t)chosen[i].minor};
        put_handle(out, unit);
        larch_put_text(out, larch_unit_name(live, unit));
        larch_put_text(out, brain_of(live, unit));
        put_8(out, is_watching(&live->tracer, unit.index));
        put_8(out, extras_of(live->tracer.world, unit.index).held);
    }
}
