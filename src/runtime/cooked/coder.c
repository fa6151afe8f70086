/* The plain things of a cooked program, in either direction. */
#include "runtime/cooked/cooked.h"

void larch_code_below(coder *k, uint32_t *number, uint32_t limit) {
    if (k->out)
        put_number(k->out, *number);
    else
        *number = get_number_below(&k->in, limit);
}

void larch_code_number(coder *k, uint32_t *number) {
    if (k->out)
        put_number(k->out, *number);
    else
        *number = get_number_below(&k->in, (uint64_t)UINT32_MAX + 1);
}

void larch_code_64(coder *k, uint64_t *number) {
    if (k->out)
        put_64(k->out, *number);
    else
        *number = get_64(&k->in);
}

void larch_code_flag(coder *k, bool *flag) {
    if (k->out)
        put_8(k->out, *flag);
    else
        *flag = get_number_below(&k->in, 2);
}

void larch_code_bytes(coder *k, const unsigned char **bytes, uint32_t size) {
    if (k->out) {
        larch_put_bytes(k->out, *bytes, size);
    } else if (expect(&k->in, size <= (size_t)(k->in.end - k->in.at))) {
        *bytes = larch_arena_copy(k->memory, k->in.at, size);
        k->in.at += size;
        expect(&k->in, *bytes != NULL);
    }
}

/* The callers' pointers are of many types, and to things that only reading may change. */
static void *pointer_at(const void *address) {
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

static void set_pointer(void *address, const void *pointer) {
    memcpy(address, &pointer, sizeof pointer);
}

void larch_code_array(coder *k, void *items, uint32_t *count, size_t item_size, item_coder *code_item) {
    larch_code_number(k, count);
    if (!k->out) {
        bool plausible = *count <= (size_t)(k->in.end - k->in.at) && *count < SIZE_MAX / item_size;
        set_pointer(items, expect(&k->in, plausible) ? larch_arena_allocate(k->memory, ((size_t)*count + 1) * item_size)
                                                     : NULL);
        if (!expect(&k->in, pointer_at(items) != NULL)) *count = 0;
    }
    unsigned char *first = pointer_at(items);
    for (size_t i = 0; i < *count && is_good(k); i++) code_item(k, first + i * item_size);
}

/* ---- Shared things ---- */

enum { NO_THING, NEW_THING, FIRST_NUMBER };

/* Writes the reference to it, and says whether the thing itself must follow. */
static bool refer_to(coder *k, shared_kind kind, const char *identity) {
    const uint32_t *number = identity ? larch_names_get(&k->shared[kind].numbers, identity) : NULL;
    put_number(k->out, !identity ? NO_THING : number ? FIRST_NUMBER + *number : NEW_THING);
    return identity && !number;
}

static void note_written(coder *k, shared_kind kind, const char *identity) {
    struct shared_things *known = &k->shared[kind];
    uint32_t *number = larch_arena_copy(&k->scratch, &known->count, sizeof known->count);
    identity = larch_arena_text(&k->scratch, identity);
    k->scratch.failed |=
        !number || !identity || !larch_names_put(&known->numbers, &k->scratch.allocator, identity, number);
    known->count++;
}

/* Reads a reference, and says whether the thing itself follows. */
static bool look_up(coder *k, shared_kind kind, void *thing) {
    uint32_t number = get_number_below(&k->in, (uint64_t)k->shared[kind].count + FIRST_NUMBER);
    set_pointer(thing, number >= FIRST_NUMBER ? k->shared[kind].list[number - FIRST_NUMBER] : NULL);
    return number == NEW_THING;
}

static void note_read(coder *k, shared_kind kind, void *thing, const void *made) {
    struct shared_things *known = &k->shared[kind];
    bool room =
        larch_reserve(&k->scratch.allocator, &known->list, &known->capacity, (size_t)known->count + 1, sizeof made);
    k->scratch.failed |= !room;
    if (expect(&k->in, room && made)) set_pointer(thing, known->list[known->count++] = made);
}

void larch_code_shared(coder *k, shared_kind kind, void *thing, size_t size, item_coder *code_item) {
    if (k->out) {
        char identity[2 * sizeof(void *) + 1] = "";
        for (size_t i = 0; i + 1 < sizeof identity; i++)
            identity[i] = (char)('a' + ((uintptr_t)pointer_at(thing) >> 4 * i & 15));
        if (!refer_to(k, kind, pointer_at(thing) ? identity : NULL)) return;
        code_item(k, pointer_at(thing));
        note_written(k, kind, identity);
    } else if (look_up(k, kind, thing)) {
        void *made = larch_arena_allocate(k->memory, size);
        if (made) code_item(k, made);
        note_read(k, kind, thing, made);
    }
}

void larch_code_text_or_null(coder *k, const char **text) {
    if (!k->out) {
        if (look_up(k, SHARED_TEXT, text))
            note_read(k, SHARED_TEXT, text, larch_arena_text(k->memory, larch_get_text(&k->in)));
    } else if (refer_to(k, SHARED_TEXT, *text)) {
        larch_put_text(k->out, *text);
        note_written(k, SHARED_TEXT, *text);
    }
}

void larch_code_text(coder *k, const char **text) {
    larch_code_text_or_null(k, text);
    if (!k->out && !expect(&k->in, *text != NULL)) *text = "";
}

void larch_free_coder(coder *k) {
    for (struct shared_things *known = k->shared; known < k->shared + SHARED_KIND_COUNT; known++) {
        larch_names_free(&known->numbers, &k->scratch.allocator);
        larch_release(&k->scratch.allocator, (void *)known->list, known->capacity * sizeof *known->list);
    }
    larch_arena_free(&k->scratch);
}

/* ---- Types. Sizes and offsets are worked out again, so that they need no checking. ---- */

static void code_constant(coder *k, void *item) {
    larch_member *constant = item;
    larch_code_text(k, &constant->name);
    larch_code_number(k, (uint32_t *)&constant->value);
}

static void code_field(coder *k, void *item) {
    larch_member *field = item;
    larch_code_text(k, &field->name);
    larch_code_type(k, &field->type);
}

static bool is_part(const larch_type_info *type, larch_type last) {
    return type->type >= LARCH_BOOL && type->type <= last;
}

static bool lay_out(larch_type_info *type) {
    uint64_t size = 0;
    switch (type->type) {
    case LARCH_NONE: break; /* the items of `[]` */
    case LARCH_INT: return type->size == 1 || type->size == sizeof(int32_t);
    case LARCH_FLOAT: return type->size == sizeof(float) || type->size == sizeof(double);
    case LARCH_ENUM: size = sizeof(int32_t); break;
    case LARCH_RECORD:
        for (uint32_t i = 0; i < type->count; i++)
            if (!is_part(type->members[i].type, LARCH_OPAQUE)) return false;
        size = larch_lay_out_record((larch_member *)type->members, type->count);
        if (!size || size > LARGEST_RECORD) return false;
        break;
    case LARCH_LIST:
        if (!is_part(type->item, LARCH_RECORD) && (type->item->type != LARCH_NONE || type->count)) return false;
        size = list_size(type->count, type->item->size);
        break;
    default: *type = *larch_plain_type(type->type); return true;
    }
    type->size = (uint32_t)size;
    return size <= LARCH_OFFSET_MASK_;
}

static void code_type_itself(coder *k, void *item) {
    enum { DEEPEST_TYPE = 3 }; /* a list of records of plain values */
    larch_type_info own = *(larch_type_info *)item;
    uint32_t kind = own.type;
    larch_code_below(k, &kind, ++k->depth <= DEEPEST_TYPE ? LARCH_LIST + 1 : 0);
    own.type = (larch_type)kind;
    larch_code_text(k, &own.name);
    if (kind == LARCH_INT || kind == LARCH_FLOAT) larch_code_number(k, &own.size);
    if (kind == LARCH_ENUM || kind == LARCH_RECORD)
        larch_code_array(k, &own.members, &own.count, sizeof *own.members,
                         kind == LARCH_ENUM ? code_constant : code_field);
    if (kind == LARCH_LIST) {
        larch_code_number(k, &own.count);
        larch_code_type(k, &own.item);
    }
    k->depth--;
    if (!k->out && expect(&k->in, is_good(k) && lay_out(&own))) *(larch_type_info *)item = own;
}

void larch_code_type(coder *k, const larch_type_info **type) {
    larch_code_shared(k, SHARED_TYPE, (void *)type, sizeof **type, code_type_itself);
    if (!k->out && !expect(&k->in, *type != NULL)) *type = larch_plain_type(LARCH_INT);
}
