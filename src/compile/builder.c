#include "compile/builder.h"

#include "runtime/world.h"

builder *larch_new_builder(void) {
    builder *out = WORK_NEW(builder);
    out->sizes[LARCH_BLOCK_SPACE_] = FIRST_COLUMN;
    arrput(out->labels, 0); /* NEXT */
    arrput(out->label_used, false);
    return out;
}

/* ---- Operations ---- */

label larch_new_label(compiler *c) {
    arrput(c->out->labels, UINT32_MAX);
    arrput(c->out->label_used, false);
    return (label)arrlenu(c->out->labels) - 1;
}

label larch_new_routine(compiler *c) {
    label entry = larch_new_label(c);
    arrput(c->out->routines, entry);
    return entry;
}

void larch_place_label(compiler *c, label here) {
    c->out->labels[here] = c->out->last_placed = (uint32_t)arrlenu(c->out->ops);
}

void larch_emit(compiler *c, op written) {
    builder *out = c->out;
    out->label_used[written.next] = out->label_used[written.alt] = out->label_used[written.other] = true;
    arrput(out->ops, written);
}

void larch_jump(compiler *c, label target) {
    larch_emit(c, (op){OP_JUMP, .next = target});
}

/* Kept texts that are equal are at one address. */
static uint32_t *find_fault(const builder *out, const fault_site *site) {
    for (uint64_t at = hash_join((uintptr_t)site->message + site->at.line * HASH_GOLDEN,
                                 (uintptr_t)site->at.file + site->at.column);
         ; at++) {
        uint32_t *bucket = &out->fault_buckets[at & (arrlenu(out->fault_buckets) - 1)];
        if (!*bucket) return bucket;
        const fault_site *known = &out->faults[*bucket - 1];
        if (known->message == site->message && known->at.file == site->at.file && known->at.line == site->at.line &&
            known->at.column == site->at.column)
            return bucket;
    }
}

static void make_room_for_fault(builder *out) {
    size_t count = arrlenu(out->faults), buckets = count ? 4 * count : 16;
    if (2 * count < arrlenu(out->fault_buckets)) return;
    arrfree(out->fault_buckets);
    memset(arraddnptr(out->fault_buckets, buckets), 0, buckets * sizeof *out->fault_buckets);
    for (uint32_t i = 0; i < count; i++) *find_fault(out, &out->faults[i]) = i + 1;
}

uint32_t larch_fault_site(compiler *c, position at, const char *code, const char *message) {
    builder *out = c->out;
    fault_site site = {larch_keep_position(c, at), code, larch_keep_text(c, message)};
    make_room_for_fault(out);
    uint32_t *bucket = find_fault(out, &site);
    if (!*bucket) {
        arrput(out->faults, site);
        *bucket = (uint32_t)arrlenu(out->faults);
    }
    return *bucket - 1;
}

const char *larch_step_limit(compiler *c) {
    c->program->loop_steps = c->library->def.limits.loop_steps;
    if (c->cooking) return "the game's limit of steps a tick";
    return larch_work_format("the limit of %u steps a tick", c->program->loop_steps);
}

void larch_emit_fault(compiler *c, position at, const char *code, const char *message) {
    larch_emit(c, (op){OP_FAULT, .a = larch_fault_site(c, at, code, message), .next = c->out->here.on_fault});
}

void larch_emit_checked(compiler *c, op written, position at, const char *code, const char *message) {
    written.next = larch_new_label(c);
    larch_emit(c, written);
    larch_emit_fault(c, at, code, message);
    larch_place_label(c, written.next);
}

void larch_require_order(compiler *c, const char *reason) {
    if (!c->program->info.ordered_by && !c->out->serving) c->program->info.ordered_by = larch_keep_text(c, reason);
}

/* ---- Tracks and spots ---- */

static spot add_spot(compiler *c, spot_info info) {
    info.runner = info.node = c->out->here.node;
    arrput(c->out->spots, info);
    return (spot)arrlenu(c->out->spots) - 1;
}

spot larch_new_track(compiler *c) {
    builder *out = c->out;
    spot top = (spot)arrlenu(out->spots);
    arrput(out->tracks,
           ((track_info){.top = top, .node = out->here.node, .name = "cursor", .in_scratch = out->serving != NULL}));
    return add_spot(c, (spot_info){.parent = top, .track = (uint32_t)arrlenu(out->tracks) - 1});
}

spot larch_new_group(compiler *c, spot parent) {
    return add_spot(c, (spot_info){.parent = parent, .track = c->out->spots[parent].track});
}

spot larch_new_point(compiler *c, spot parent, const char *name, halt_kind halt, uint32_t target) {
    return add_spot(c, (spot_info){SPOT_POINT, parent, c->out->spots[parent].track, halt, target, .name = name});
}

void larch_if_at(compiler *c, spot first, spot last, label yes, label no) {
    larch_emit(c, (op){OP_IF_AT, .b = first, .c = last, .next = yes, .alt = no});
}

void larch_leave(compiler *c, spot first, spot last) {
    larch_emit(c, (op){OP_LEAVE, .b = first, .c = last});
}

void larch_abandon(compiler *c, spot ended) {
    c->out->tracks[c->out->spots[ended].track].needs_clearing = true;
    larch_emit(c, (op){OP_LEAVE, OP_ONLY_TO_HALT, .b = ended, .c = ended});
}

void larch_finish(compiler *c, spot finished) {
    larch_emit(c, (op){OP_LEAVE, OP_FINISHED, .b = finished, .c = finished});
}

void larch_rest(compiler *c, spot resting, label then) {
    c->out->tracks[c->out->spots[resting].track].needs_clearing = true;
    larch_emit(c, (op){OP_REST, .b = resting, .next = then});
}

/* ---- Memory ---- */

static void refuse_size(compiler *c) {
    if (!c->found->stopped)
        larch_error(
            c->found, c->brain->main_at, "limit",
            "the brain's keys and state, or one expression's values, need more than the limit of 16 MiB a unit");
    c->found->stopped = true;
}

static uint32_t allocate(compiler *c, uint32_t space, uint32_t size) {
    builder *out = c->out;
    if (!size && out->free_planes[space] % 64) {
        out->free_planes[space] += sizeof(larch_lanes);
        return make_operand(space, out->free_planes[space] - sizeof(larch_lanes));
    }
    uint64_t offset = out->sizes[space], bytes = (uint64_t)LARCH_LANE_COUNT * (size ? size : 1);
    if (offset + bytes > LARCH_OFFSET_MASK_) {
        refuse_size(c);
        return make_operand(space, FIRST_COLUMN);
    }
    out->sizes[space] += bytes;
    if (!size) out->free_planes[space] = (uint32_t)offset + sizeof(larch_lanes);
    return make_operand(space, (uint32_t)offset);
}

uint32_t larch_new_column(compiler *c, column wanted) {
    if (c->out->serving && (wanted.role == COLUMN_RUNNING || wanted.role == COLUMN_LEAF))
        return larch_new_register(c, wanted.size);
    wanted.offset = allocate(c, LARCH_BLOCK_SPACE_, wanted.size);
    arrput(c->out->columns, wanted);
    return wanted.offset;
}

uint32_t larch_new_register(compiler *c, uint32_t size) {
    return allocate(c, LARCH_SCRATCH_SPACE_, size);
}

uint32_t larch_new_temporary(compiler *c, uint32_t size) {
    builder *out = c->out;
    size_t index = 0;
    while (index < arrlenu(out->registers) && out->registers[index].size != size) index++;
    if (index == arrlenu(out->registers)) arrput(out->registers, ((register_class){.size = size}));
    register_class *pool = &out->registers[index];
    if (pool->taken == arrlenu(pool->operands)) {
        uint32_t fresh = larch_new_register(c, size);
        arrput(pool->operands, fresh);
    }
    return pool->operands[pool->taken++];
}

void larch_release_temporaries(compiler *c) {
    for (size_t i = 0; i < arrlenu(c->out->registers); i++) c->out->registers[i].taken = 0;
}

static uint32_t add_constant(compiler *c, const larch_type_info *type, const void *bytes, size_t size) {
    builder *out = c->out;
    size_t offset = arrlenu(out->constants), padded = align_up(size, 8);
    if (offset + padded > LARCH_OFFSET_MASK_) {
        refuse_size(c);
        return make_operand(LARCH_CONSTANT_SPACE_, 0);
    }
    unsigned char *place = memset(arraddnptr(out->constants, padded), 0, padded);
    if (bytes) memcpy(place, bytes, size);
    arrput(out->constant_infos, ((constant_info){(uint32_t)offset, type}));
    return make_operand(LARCH_CONSTANT_SPACE_, (uint32_t)offset);
}

uint32_t larch_constant(compiler *c, const larch_type_info *type, const void *bytes) {
    uint64_t bits = 0;
    if (type->size > sizeof bits || type->members || type->item) return add_constant(c, type, bytes, type->size);
    if (bytes) memcpy(&bits, bytes, type->size);
    if (bits && type->type == LARCH_BOOL) bits = ~(uint64_t)0;

    char identity[19] = {(char)('a' + type->type), (char)('a' + type->size)};
    for (int i = 0; i < 16; i++) identity[i + 2] = (char)('a' + (bits >> 4 * i & 15));
    uint32_t *operand = larch_names_get(&c->out->known_constants, identity);
    if (!operand) {
        operand = WORK_NEW(uint32_t);
        *operand = add_constant(c, type, &bits, sizeof bits);
        work_put(&c->out->known_constants, larch_work_text(identity, sizeof identity - 1), operand);
    }
    return *operand;
}
