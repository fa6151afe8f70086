#include "runtime/save/waiting.h"

/* The type of a list or record that a request carries for that key or field; null if there is none. */
static const larch_type_info *type_for(const larch_world *world, const request *waiting, larch_key key) {
    if (waiting->kind == REQUEST_SWAP) return larch_key_type(waiting->def.program, key);
    const larch_program *program = larch_unit_program(world, waiting->unit);
    const field_info *field =
        program ? larch_find_parameter(larch_find_signature(program->events, waiting->event), key) : NULL;
    return field ? field->port.info : NULL;
}

static void put_setting(wire_writer *out, const larch_world *world, const request *waiting,
                        const larch_setting *given) {
    static const uint32_t sizes[] = {[LARCH_BOOL] = 1,    [LARCH_INT] = 4,   [LARCH_FLOAT] = 4, [LARCH_ENTITY] = 8,
                                     [LARCH_VECTOR] = 12, [LARCH_TIMER] = 8, [LARCH_OPAQUE] = 8};
    larch_value value = given->value;
    const larch_type_info *declared = type_for(world, waiting, given->key),
                          *type = declared && declared->type == value.type ? declared : NULL;
    larch_type_info plain = {value.type == LARCH_ENUM ? LARCH_INT : value.type};
    bool fits = value.type == LARCH_LIST ? type && (!value.as.list.count || value.as.list.item_size == type->item->size)
                                         : value.type < LARCH_RECORD || (type && value.as.record.size == type->size);
    put_64(out, given->key.id);
    put_8(out, fits ? value.type : LARCH_NONE); /* what does not fit would be refused anyway */
    if (!fits || value.type == LARCH_NONE) return;
    if (value.type == LARCH_STRING) {
        larch_put_text(out, value.as.string);
        return;
    }
    if (!type) plain.size = sizes[plain.type];
    if (!type) type = &plain;
    larch_put_type(out, type);
    if (value.type == LARCH_LIST) put_32(out, value.as.list.count);
    for (size_t i = 0; value.type == LARCH_LIST && i < value.as.list.count; i++)
        larch_put_values(out, world, type->item, (const unsigned char *)value.as.list.items + i * type->item->size, 1);
    if (value.type != LARCH_LIST)
        larch_put_values(out, world, type, value.type == LARCH_RECORD ? value.as.record.fields : &value.as, 1);
}

void larch_put_requests(wire_writer *out, const larch_world *world, larch_unit only) {
    for (uint32_t i = 0; i < world->main.requests.count; i++) {
        const request *waiting = larch_open_request(&world->main.requests, i);
        const larch_unit_def *def = &waiting->def;
        if (!larch_exists(world, waiting->unit) || (waiting->kind == REQUEST_SWAP && !def->program)) continue;
        if (only.generation && (waiting->unit.index != only.index || waiting->kind == REQUEST_SET_GROUP)) continue;
        put_8(out, waiting->kind);
        put_32(out, waiting->unit.index);
        put_64(out, waiting->event.id);
        larch_put_text(out, def->program ? def->program->info.brain : "");
        put_32(out, def->every_frames);
        put_32(out, def->every_ms);
        put_32(out, def->group.index);
        put_32(out, def->group.generation);
        put_32(out, (uint32_t)def->value_count);
        for (size_t k = 0; k < def->value_count; k++) put_setting(out, world, waiting, &def->values[k]);
    }
    put_8(out, REQUEST_SPAWN); /* which never waits, so it marks the end */
}

static larch_value get_value(value_reader *source, arena *memory, const larch_type_info *declared) {
    uint32_t kind = get_8(&source->in);
    if (kind == LARCH_NONE) return larch_none_value();
    if (kind == LARCH_STRING) return larch_string_value(larch_get_text(&source->in));
    const larch_type_info *saved = larch_get_type(&source->in, memory);
    const larch_type_info *wanted = saved && declared && larch_can_convert(saved, declared) ? declared : NULL;
    unsigned char *bytes = wanted ? larch_arena_allocate(memory, wanted->size + sizeof(larch_lanes)) : NULL;
    if (saved) larch_get_values(source, saved, bytes ? wanted : NULL, false, bytes, 1, 1);
    if (!bytes) return larch_none_value();
    return wanted->type == LARCH_BOOL ? larch_bool_value(*bytes)
                                      : larch_read_cell(source->world, (cell){wanted, bytes, NULL, 0});
}

static const larch_program *find_program(const larch_restore_def *def, const char *brain) {
    for (size_t i = 0; i < def->program_count; i++)
        if (def->programs[i] && strcmp(def->programs[i]->info.brain, brain) == 0) return def->programs[i];
    return NULL;
}

const char *larch_get_requests(value_reader *source, const larch_restore_def *def, arena *memory, larch_unit only) {
    wire_reader *in = &source->in;
    larch_world *world = source->world;
    for (uint32_t kind; (kind = get_8(in)) != REQUEST_SPAWN && expect(in, kind < REQUEST_REPLACE);) {
        uint32_t index = only.generation ? get_32(in) : get_below(in, world->head.handle_count);
        if (in->failed) break;
        request waiting = {(request_kind)kind,
                           only.generation ? only : (larch_unit){index, world->head.handles[index].generation}};
        waiting.event.id = get_64(in);
        const char *brain = larch_get_text(in);
        if (kind == REQUEST_SWAP && !(waiting.def.program = find_program(def, brain))) return brain;
        waiting.def.every_frames = get_32(in);
        waiting.def.every_ms = get_32(in);
        waiting.def.on_demand = !waiting.def.every_frames && !waiting.def.every_ms;
        waiting.def.group.index = get_32(in);
        waiting.def.group.generation = get_32(in);
        waiting.def.value_count = get_count(in, 9);
        larch_setting *values = larch_arena_allocate(memory, waiting.def.value_count * sizeof *values);
        for (size_t i = 0; values && i < waiting.def.value_count; i++) {
            values[i].key.id = get_64(in);
            values[i].value = get_value(source, memory, type_for(world, &waiting, values[i].key));
        }
        waiting.def.values = values;
        if (memory->failed || !larch_queue_request(world, &waiting)) {
            source->out_of_memory = true;
            break;
        }
    }
    return NULL;
}
