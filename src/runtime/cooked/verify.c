/* Showing that a cooked program stays inside its memory, whatever its bytes are. Every operand must lie in its space,
 * and only a track's own operations may write its cursor, which indexes the points. The rest is checked while it runs:
 * the numbers of strings, the counts of lists, and that it ends. */
#include "base/maths.h"
#include "runtime/cooked/cooked.h"
#include "runtime/world.h"

/* A cursor's bytes: `major` is the operand, and `minor` the one after its end. */
typedef struct cursor_range {
    rank range;
    const track *owner;
} cursor_range;

typedef struct verifier {
    const larch_program *p;
    cursor_range *cursors; /* in order */
    uint32_t cursor_count;
} verifier;

/* ---- Operands ---- */

static bool lies_inside(const larch_program *p, uint32_t operand, uint64_t size) {
    const uint64_t ends[4] = {p->block_size, p->scratch_size, p->constant_size};
    bool in_header = operand_space(operand) == LARCH_BLOCK_SPACE_ && operand < FIRST_COLUMN;
    return !in_header && operand_space(operand) < LARCH_SPACE_COUNT_ &&
           operand_offset(operand) + size <= ends[operand_space(operand)];
}

/* The first that ends after the operand's start, or null. */
static const cursor_range *cursor_from(const verifier *v, uint32_t operand) {
    uint32_t low = 0, high = v->cursor_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (v->cursors[middle].range.minor <= operand)
            low = middle + 1;
        else
            high = middle;
    }
    return low < v->cursor_count ? &v->cursors[low] : NULL;
}

static bool is_range(const verifier *v, uint32_t operand, uint64_t size, bool written) {
    const cursor_range *next = written ? cursor_from(v, operand) : NULL;
    return lies_inside(v->p, operand, size) &&
           (!written || (!is_constant_operand(operand) && (!next || next->range.major >= operand + size)));
}

static bool is_value(const verifier *v, uint32_t operand, uint64_t size, bool written) {
    return operand % 8 == 0 &&
           is_range(v, operand, is_constant_operand(operand) ? size : size * LARCH_LANE_COUNT, written);
}

static bool is_plane(const verifier *v, uint32_t operand, bool written) {
    return operand == ALWAYS_PLANE || (operand % 8 == 0 && is_range(v, operand, sizeof(larch_lanes), written));
}

static bool is_typed(const verifier *v, uint32_t operand, const larch_type_info *type, bool written) {
    if (type->type == LARCH_BOOL) return operand != ALWAYS_PLANE && is_plane(v, operand, written);
    return type->type != LARCH_NONE && is_value(v, operand, type->size, written);
}

static bool is_in_block(uint32_t operand) {
    return operand_space(operand) == LARCH_BLOCK_SPACE_;
}

/* What the game reads and writes has the sizes that the API states. */
static bool is_public(const larch_type_info *type) {
    if (type->item) return is_public(type->item);
    for (uint32_t i = 0; type->type == LARCH_RECORD && i < type->count; i++)
        if (!is_public(type->members[i].type)) return false;
    return (type->type != LARCH_INT && type->type != LARCH_FLOAT) || type->size == 4;
}

static bool is_port(const verifier *v, const larch_port_ *port, bool written) {
    return is_public(port->info) && is_typed(v, port->value, port->info, written) &&
           is_plane(v, port->present, written) && is_plane(v, port->written, written);
}

/* ---- Tracks ---- */

static bool verify_track(const larch_program *p, const track *t) {
    if (t->point_count < 2 || t->first_point > p->point_count || t->point_count > p->point_count - t->first_point)
        return false;
    const point *points = p->traced.points + t->first_point;
    if (points->last != t->point_count - 1 || points->holder || points->halt != HALT_NOTHING) return false;
    for (uint32_t i = 1; i < t->point_count; i++)
        if (points[i].last < i || points[i].last >= t->point_count || points[i].holder >= i ||
            points[i].node >= p->node_count || points[i].runner >= p->node_count)
            return false;
    return true;
}

static bool verify_tracks(verifier *v, arena *scratch) {
    const larch_program *p = v->p;
    uint64_t points = 0;
    v->cursor_count = p->track_count + p->scratch_track_count;
    if (!(v->cursors = larch_arena_allocate(scratch, v->cursor_count * sizeof *v->cursors))) return false;
    for (uint32_t i = 0; i < v->cursor_count; i++) {
        const track *t = &p->tracks[i];
        uint64_t size = (uint64_t)(t->big ? sizeof(uint32_t) : 1) * LARCH_LANE_COUNT;
        if ((points += t->point_count) > p->point_count || !verify_track(p, t) || t->cursor % 8 ||
            operand_space(t->cursor) != (i < p->track_count ? LARCH_BLOCK_SPACE_ : LARCH_SCRATCH_SPACE_) ||
            !lies_inside(p, t->cursor, size))
            return false;
        v->cursors[i] = (cursor_range){{t->cursor, t->cursor + size}, t};
    }
    larch_sort(v->cursors, v->cursor_count, sizeof *v->cursors);
    for (uint32_t i = 1; i < v->cursor_count; i++)
        if (v->cursors[i].range.major < v->cursors[i - 1].range.minor) return false;
    for (const point *place = p->traced.points; place < p->traced.points + p->point_count; place++) {
        if (place->halt == HALT_ROUTINE && place->target >= p->traced.op_count) return false;
        if (place->halt == HALT_CALL &&
            (place->target >= p->site_count || p->sites[place->target].kind > LARCH_DECORATOR))
            return false;
    }
    return true;
}

/* ---- Operations ---- */

static bool verify_track_op(const verifier *v, const op *o) {
    const cursor_range *found = cursor_from(v, o->a);
    const track *t = found && found->range.major == o->a ? found->owner : NULL;
    uint32_t span = o->code == OP_IF_AT || o->code == OP_LEAVE ? o->c : 0;
    return t && o->d == t->first_point && !(o->flags & OP_BIG_CURSOR) == !t->big && o->b > 0 &&
           (uint64_t)o->b + span < t->point_count;
}

static bool suits_site(const op *o, const call_site *site) {
    switch (o->code) {
    case OP_ACTION:
    case OP_CAN_START: return site->kind == LARCH_ACTION;
    case OP_CONDITION: return site->kind == LARCH_CONDITION;
    case OP_STEER: return site->kind == LARCH_COMPOSITE || site->kind == LARCH_DECORATOR;
    case OP_FUNCTION: return site->kind == SITE_FUNCTION;
    default: return site->kind == SITE_OTHER_UNIT;
    }
}

static bool is_list(const verifier *v, uint32_t operand, uint32_t capacity, uint32_t item_size, bool written) {
    return (item_size || !capacity) && is_value(v, operand, list_size(capacity, item_size), written);
}

static bool verify_argument(const verifier *v, const op *o, char letter, uint32_t given) {
    const larch_program *p = v->p;
    bool written = letter >= 'A' && letter <= 'Z';
    uint64_t stride = is_constant_operand(given) ? 0 : written ? o->c : o->d;
    switch (letter | ' ') {
    case 'y': return is_value(v, given, 1, written);
    case 'w': return is_value(v, given, 4, written);
    case 'q': return is_value(v, given, 8, written);
    case 'x': return is_value(v, given, sizeof(larch_vector), written);
    case 'z': return is_value(v, given, o->size, written);
    case 'm': return (!written || given != ALWAYS_PLANE) && is_plane(v, given, written);
    case 'b': return is_in_block(given) && is_plane(v, given, written);
    case 'l': return is_list(v, given, o->d, o->size, written);
    case 'k': return is_list(v, given, o->c, o->size, written);
    case 'u': return o->d && !is_constant_operand(given) && is_value(v, given, (uint64_t)o->d * sizeof(float), written);
    case 'o': return is_range(v, given, (LARCH_LANE_COUNT - 1) * stride + o->size, written);
    case 'r': return given < p->traced.op_count;
    case 's': return given < p->site_count && suits_site(o, &p->sites[given]);
    case 'e': return given < p->fault_count;
    case 't': return verify_track_op(v, o);
    default: return true;
    }
}

static bool verify_mark(const larch_program *p, const op *o) {
    if (o->b <= MARK_ENTRY) return o->a < p->node_count;
    if (o->a >= p->probe_count) return false;
    probe_kind kind = p->probes[o->a].kind;
    if (kind <= PROBE_ANSWER) return o->b == MARK_VALUE;
    return kind == PROBE_REMARK ? o->b == MARK_REMARK : o->b == MARK_TRUE || o->b == MARK_FALSE;
}

/* What a signature cannot say. */
static bool verify_particulars(const larch_program *p, const op *o) {
    switch (o->code) {
    case OP_DONE: return o->a <= LARCH_SKIPPED;
    case OP_MARK: return verify_mark(p, o);
    case OP_SET_TIMER: return o->c <= INT32_MAX;
    case OP_FAVOUR: return !is_constant_operand(o->b);
    case OP_BEST: return !is_constant_operand(o->c);
    case OP_MATH: return o->d < MATH_COUNT;
    case OP_IF_INT_IN:
    case OP_IF_FLOAT_IN: return !is_constant_operand(o->a);
    case OP_IF_LIST_HAS: return !o->c || o->size % sizeof(float) == 0;
    default: return true;
    }
}

static bool verify_op(const verifier *v, uint32_t index) {
    op o = v->p->traced.ops[index];
    const op_info *info = &larch_op_info[o.code];
    const uint32_t given[] = {o.a, o.b, o.c, o.d};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (!verify_argument(v, &o, info->signature[i], given[i])) return false;
    for (uint32_t i = 0; i < exit_count(&o); i++)
        if (*exit_of(&o, i) >= v->p->traced.op_count || (o.code != OP_LOOP && *exit_of(&o, i) <= index)) return false;
    return verify_particulars(v->p, &o);
}

/* ---- The tables ---- */

static bool verify_nodes(const larch_program *p, uint32_t *depth, arena *scratch) {
    uint32_t *levels = larch_arena_allocate(scratch, p->node_count * sizeof *levels);
    for (uint32_t i = 0; levels && i < p->node_count; i++) {
        uint32_t parent = p->nodes[i].parent;
        if (parent == NO_NODE) continue;
        if (parent >= i) return false;
        if ((levels[i] = levels[parent] + 1) > *depth) *depth = levels[i];
    }
    return levels && p->node_count;
}

static bool verify_probe(const verifier *v, const probe *each) {
    return each->node < v->p->node_count &&
           (!each->type || (is_typed(v, each->value, each->type, false) && is_plane(v, each->present, false)));
}

static bool verify_site(const verifier *v, const call_site *site) {
    for (const larch_port_ *port = site->head.ports; port < site->head.ports + site->head.port_count; port++)
        if (!is_port(v, port, port->writes != LARCH_NONE)) return false;
    bool has_children = site->kind == LARCH_COMPOSITE || site->kind == LARCH_DECORATOR;
    bool has_its_ports =
        site->kind == SITE_OTHER_UNIT
            ? site->head.port_count > 0
            : site->declared && site->head.port_count == count_ports(site->declared) + (site->kind == SITE_FUNCTION);
    return has_its_ports && site->node < v->p->node_count && site->fault < v->p->fault_count &&
           has_children == (site->head.child_count > 0) && site->head.child_count < v->p->node_count;
}

static bool verify_messages(const verifier *v, signature_table table) {
    for (const signature *form = table.rows; form < table.rows + table.count; form++) {
        for (uint32_t i = 0; i < form->parameter_count; i++)
            if (!is_port(v, &form->parameters[i].port, true)) return false;
        for (uint32_t i = 0; i < form->entry_count; i++)
            if (form->entries[i].start >= v->p->traced.op_count) return false;
    }
    return true;
}

static bool verify_column(const verifier *v, const column *c) {
    if (c->node >= v->p->node_count && (c->node != NO_NODE || c->role > COLUMN_VERSION)) return false;
    if (!c->type) return c->size > 0; /* a cursor, or the place of a node's state */
    bool initial_fits = !c->initial || (is_constant_operand(c->initial) && is_typed(v, c->initial, c->type, false));
    return initial_fits && c->size == storage_size(c->type) && is_in_block(c->offset) &&
           is_typed(v, c->offset, c->type, true) && is_in_block(c->present) && is_plane(v, c->present, false);
}

/* The planes come first, and each track has its column, in order. */
static bool verify_columns(const verifier *v) {
    const larch_program *p = v->p;
    const track *next = p->tracks, *end = next + p->track_count;
    for (const column *c = p->columns; c < p->columns + p->column_count; c++) {
        if (!verify_column(v, c) || (!c->size && c > p->columns && c[-1].size)) return false;
        if (c->role != COLUMN_CURSOR) continue;
        if (next == end || c->offset != next->cursor || c->size != (next->big ? sizeof(uint32_t) : 1)) return false;
        next++;
    }
    return next == end;
}

static bool verify_key(const verifier *v, const root_key *key) {
    larch_port_ place = make_port(key->type, key->value, key->present, key->written, LARCH_INOUT);
    return is_in_block(key->value | key->present | key->written) && is_port(v, &place, true);
}

typedef struct text_check {
    uint32_t count;
    bool valid;
} text_check;

static void check_text(void *context, larch_string *string) { /* NOLINT(readability-non-const-parameter) */
    text_check *check = context;
    check->valid &= *string < check->count;
}

static bool names_only_texts(const larch_program *p, const larch_type_info *type, const unsigned char *value) {
    text_check check = {p->text_count, true};
    if (larch_holds_strings(type)) larch_each_string(type, (void *)value, check_text, &check);
    return check.valid;
}

/* They must not overlap, since each one's strings are renumbered in place. */
static bool verify_constants(const larch_program *p) {
    uint64_t end = 0;
    for (const constant_info *each = p->constant_infos; each < p->constant_infos + p->constant_count; each++) {
        if (each->offset < end || each->offset % 8) return false;
        end = (uint64_t)each->offset + each->type->size;
        if (end > p->constant_size || !names_only_texts(p, each->type, p->constants + each->offset)) return false;
    }
    return true;
}

bool larch_verify_brain(const image *brain, uint32_t *depth, arena *scratch) {
    const larch_program *p = brain->program;
    const listing *draft = &p->traced;
    if (!verify_nodes(p, depth, scratch)) return false;
    verifier v = {p};
    bool valid = p->block_size >= FIRST_COLUMN && p->block_size % 64 == 0 && p->scratch_size % 64 == 0 &&
                 p->every_frames <= MAX_FRAMES && draft->tick_entry < draft->op_count &&
                 draft->halt_entry < draft->op_count && verify_tracks(&v, scratch) && verify_columns(&v) &&
                 verify_constants(p) && verify_messages(&v, p->events) && verify_messages(&v, p->questions);
    for (uint32_t i = 0; valid && i < p->probe_count; i++) valid = verify_probe(&v, &p->probes[i]);
    for (uint32_t i = 0; valid && i < p->site_count; i++) valid = verify_site(&v, &p->sites[i]);
    for (uint32_t i = 0; valid && i < brain->key_count; i++) valid = verify_key(&v, &brain->keys[i]);
    for (uint32_t i = 0; valid && i < draft->op_count; i++) valid = verify_op(&v, i);
    return valid;
}

bool larch_verify_variant(const larch_program *variant) {
    for (uint32_t i = 0; i < variant->default_count; i++) {
        const variant_default *given = &variant->defaults[i];
        const larch_type_info *type = larch_key_type(variant, given->key);
        if (!type || type->type != given->type->type || type->size < given->type->size ||
            !names_only_texts(variant, given->type, given->bytes))
            return false;
    }
    return variant->every_frames <= MAX_FRAMES;
}
