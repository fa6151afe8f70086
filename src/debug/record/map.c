/* The game's map, and the figures on it. */
#include "base/hash.h"
#include "debug/record/recorder.h"

static bool may_record(const larch_recorder *r) {
    return r && !r->failed && r->tracer.world && larch_may_change_tracers(r->tracer.world, "recording the map");
}

static void put_box(wire_writer *out, float x, float y, float width, float height) {
    put_float(out, x);
    put_float(out, y);
    put_float(out, width);
    put_float(out, height);
}

static void put_map(larch_recorder *r) {
    larch_begin_record(r, RECORD_MAP);
    larch_put_bytes(&r->out, r->map.bytes.data, r->map.bytes.size);
}

void larch_record_map(larch_recorder *r, const larch_map *map) {
    if (!may_record(r)) return;
    wire_writer out;
    larch_begin_writing(&out, &r->map, &r->allocator, 0);
    put_box(&out, map->x, map->y, map->width, map->height);
    put_32(&out, (uint32_t)map->shape_count);
    for (size_t i = 0; i < map->shape_count; i++) {
        const larch_shape *shape = &map->shapes[i];
        put_8(&out, (unsigned)shape->kind <= LARCH_SPOT ? shape->kind : LARCH_AREA);
        put_box(&out, shape->x, shape->y, shape->width, shape->height);
        larch_put_text(&out, shape->label ? shape->label : "");
    }
    if (larch_end_writing(&out))
        put_map(r);
    else
        larch_recorder_out_of_memory(r);
    larch_settle_recording(r);
}

void larch_repeat_map(larch_recorder *r) {
    if (r->map.bytes.size) put_map(r);
    for (uint32_t i = 0; i < r->figure_count; i++) r->figures[i].looks = 0;
}

void larch_free_map(larch_recorder *r) {
    larch_snapshot_free(&r->map);
    larch_release(&r->allocator, r->figures, r->figure_capacity * sizeof *r->figures);
    larch_release(&r->allocator, r->fresh_figures, r->fresh_capacity * sizeof *r->fresh_figures);
}

/* ---- Figures ---- */

static figure_memory remember(const larch_figure *figure, size_t index) {
    uint64_t handle = (uint64_t)figure->unit.index << 32 | figure->unit.generation;
    uint64_t looks = hash_join(hash_join(hash_text(figure->name ? figure->name : ""), handle), figure->team);
    return (figure_memory){{figure->id, index}, looks | 1, figure->x, figure->y};
}

static void put_figure(larch_recorder *r, const larch_figure *figure) {
    larch_begin_record(r, RECORD_FIGURE);
    put_number(&r->out, figure->id);
    put_number(&r->out, figure->unit.index);
    put_number(&r->out, figure->unit.generation);
    larch_put_text(&r->out, figure->name ? figure->name : "");
    put_number(&r->out, figure->team);
    put_float(&r->out, figure->x);
    put_float(&r->out, figure->y);
}

/* The one of that id in a list that is walked in order, or null. */
static const figure_memory *find_next(const figure_memory *list, uint32_t count, uint32_t *at, uint64_t id) {
    while (*at < count && list[*at].id.major < id) ++*at;
    return *at < count && list[*at].id.major == id ? &list[*at] : NULL;
}

static void put_move(larch_recorder *r, bool *begun, move_kind kind, const figure_memory *figure) {
    if (!*begun) larch_begin_record(r, RECORD_MOVES);
    *begun = true;
    put_8(&r->out, kind);
    put_number(&r->out, figure->id.major);
    if (kind == MOVE_AWAY) return;
    put_float(&r->out, figure->x);
    put_float(&r->out, figure->y);
}

static void put_changes(larch_recorder *r, const larch_figure *figures, uint32_t count) {
    const figure_memory *old = r->figures, *fresh = r->fresh_figures;
    for (uint32_t i = 0, at = 0; i < count; i++) {
        const figure_memory *before = find_next(old, r->figure_count, &at, fresh[i].id.major);
        if (!before || before->looks != fresh[i].looks) put_figure(r, &figures[fresh[i].id.minor]);
    }
    bool begun = false;
    for (uint32_t i = 0, at = 0; i < r->figure_count; i++) {
        const figure_memory *now = find_next(fresh, count, &at, old[i].id.major);
        if (!now)
            put_move(r, &begun, MOVE_AWAY, &old[i]);
        else if (now->looks == old[i].looks && (now->x != old[i].x || now->y != old[i].y))
            put_move(r, &begun, MOVE_TO, now);
    }
    if (begun) put_8(&r->out, MOVE_END);
}

void larch_record_figures(larch_recorder *r, const larch_figure *figures, size_t count) {
    if (!may_record(r) || r->skips_figures) return;
    if (!larch_reserve(&r->allocator, &r->fresh_figures, &r->fresh_capacity, count, sizeof *r->fresh_figures)) {
        larch_recorder_out_of_memory(r);
        return;
    }
    for (size_t i = 0; i < count; i++) r->fresh_figures[i] = remember(&figures[i], i);
    larch_sort(r->fresh_figures, count, sizeof *r->fresh_figures);
    put_changes(r, figures, (uint32_t)count);

    figure_memory *old = r->figures;
    uint32_t old_capacity = r->figure_capacity;
    r->figures = r->fresh_figures;
    r->figure_capacity = r->fresh_capacity;
    r->figure_count = (uint32_t)count;
    r->fresh_figures = old;
    r->fresh_capacity = old_capacity;
    larch_settle_recording(r);
}
