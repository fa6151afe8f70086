/* Types and enum constants, and the memory that the program keeps. */
#include "compile/compiler.h"

const larch_type_info larch_none_type = {LARCH_NONE, "none"};
const larch_type_info larch_double_type = {LARCH_FLOAT, "number", sizeof(double)};

void *larch_keep(compiler *c, const void *data, size_t size) {
    arena *memory = &c->program->memory;
    void *kept = data ? larch_arena_copy(memory, data, size) : larch_arena_allocate(memory, size);
    if (!kept) larch_work_out_of_memory();
    return kept;
}

const char *larch_keep_text(compiler *c, const char *text) {
    if (!text || !*text) return "";
    char *kept = larch_names_get(&c->kept_texts, text);
    if (!kept) {
        kept = larch_keep(c, text, strlen(text) + 1);
        work_put(&c->kept_texts, kept, kept);
    }
    return kept;
}

position larch_keep_position(compiler *c, position at) {
    if (at.file != c->last_file || !c->last_kept_file) {
        c->last_file = at.file;
        c->last_kept_file = larch_keep_text(c, at.file);
    }
    at.file = c->last_kept_file;
    return at;
}

uint32_t larch_text_number(compiler *c, const char *text) {
    if (!*text) return 0;
    uint32_t *number = larch_names_get(&c->text_numbers, text);
    if (!number) {
        number = WORK_NEW(uint32_t);
        *number = (uint32_t)arrlenu(c->texts);
        text = larch_keep_text(c, text);
        arrput(c->texts, text);
        work_put(&c->text_numbers, text, number);
    }
    return *number;
}

const catalog_entry *larch_look_up(const compiler *c, catalog_section section, const char *name) {
    const catalog_entry *entry = catalog_find(&c->library->catalog, section, name);
    return entry ? entry : catalog_find(&c->brain->palette, section, name);
}

static const larch_type_info *remember(compiler *c, const char *key, larch_type_info type) {
    larch_type_info *kept = larch_keep(c, &type, sizeof type);
    work_put(&c->types, key, kept);
    return kept;
}

const larch_type_info *larch_list_type(compiler *c, const larch_type_info *item, uint32_t capacity) {
    if (item == &larch_double_type) item = larch_plain_type(LARCH_FLOAT);
    if (!capacity) capacity = DEFAULT_CAPACITY;
    const char *key = larch_work_format("%s[%u]", item->name, capacity);
    const larch_type_info *known = larch_names_get(&c->types, key);
    if (known) return known;
    /* A size that is cut short here is still refused, as too large for a block. */
    uint64_t size = list_size(capacity, item->size);
    const char *name = larch_keep_text(c, larch_work_format("list<%s>", item->name));
    return remember(c, key,
                    (larch_type_info){LARCH_LIST, name, size < LARCH_OFFSET_MASK_ ? (uint32_t)size : LARCH_OFFSET_MASK_,
                                      capacity, NULL, item});
}

static const larch_type_info *enum_type(compiler *c, const larch_enum_def *def) {
    const larch_type_info *known = larch_names_get(&c->types, def->name);
    if (known) return known;
    uint32_t count = 0;
    while (def->constants[count].name) count++;
    larch_member *members = larch_keep(c, NULL, count * sizeof *members);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (larch_member){larch_keep_text(c, def->constants[i].name), def->constants[i].value};
    return remember(c, def->name,
                    (larch_type_info){LARCH_ENUM, larch_keep_text(c, def->name), sizeof(int32_t), count, members});
}

const larch_type_info *larch_status_type(compiler *c) {
    return enum_type(c, &larch_status_enum);
}

static const larch_type_info *record_type(compiler *c, const larch_record_def *def, position at) {
    const larch_type_info *known = larch_names_get(&c->types, def->name);
    if (known) return known;
    uint32_t count = count_ports(def->fields);
    larch_member *members = larch_keep(c, NULL, count * sizeof *members);
    for (uint32_t i = 0; i < count; i++) {
        const larch_type_info *type = larch_declared_type(c, &def->fields[i], at);
        if (!type) return NULL;
        members[i] = (larch_member){larch_keep_text(c, def->fields[i].name), .type = type};
    }
    uint64_t size = larch_lay_out_record(members, count);
    if (size <= LARGEST_RECORD)
        return remember(c, def->name,
                        (larch_type_info){LARCH_RECORD, larch_keep_text(c, def->name), (uint32_t)size, count, members});
    larch_error(c->found, at, "limit", "the record '%s' is larger than the limit of %d bytes", def->name,
                LARGEST_RECORD);
    return NULL;
}

static const larch_type_info *item_type(compiler *c, const larch_port_def *def, position at) {
    if (def->type != LARCH_ENUM && def->type != LARCH_RECORD) return def->type ? larch_plain_type(def->type) : NULL;
    if (def->type == LARCH_ENUM && strcmp(def->type_name, larch_status_enum.name) == 0) return larch_status_type(c);
    const catalog_entry *entry =
        larch_look_up(c, def->type == LARCH_ENUM ? CATALOG_ENUMS : CATALOG_RECORDS, def->type_name);
    if (entry)
        return def->type == LARCH_ENUM ? enum_type(c, &entry->as.enumeration) : record_type(c, &entry->as.record, at);
    larch_error(c->found, at, "unknown-type", "'%s' is declared as the %s '%s', which the catalog does not have",
                def->name ? def->name : "result", larch_type_name(def->type), def->type_name);
    return NULL;
}

const larch_type_info *larch_declared_type(compiler *c, const larch_port_def *def, position at) {
    const larch_type_info *item = item_type(c, def, at);
    return item && def->list ? larch_list_type(c, item, def->capacity) : item;
}

bool larch_same_type(const larch_type_info *a, const larch_type_info *b) {
    return a == b || (a->type == LARCH_LIST && b->type == LARCH_LIST && a->item == b->item);
}

const larch_member *larch_find_member(const larch_type_info *type, const char *name) {
    for (uint32_t i = 0; type->members && i < type->count; i++)
        if (strcmp(type->members[i].name, name) == 0) return &type->members[i];
    return NULL;
}

const larch_member *larch_look_up_member(compiler *c, const larch_type_info *type, const char *name) {
    enum { MOST_SEARCHED = 32 };
    if (!type->members || type->count <= MOST_SEARCHED) return larch_find_member(type, name);
    name_table *indexes = type->type == LARCH_ENUM ? &c->enum_indexes : &c->record_indexes;
    name_table *index = larch_names_get(indexes, type->name);
    if (!index) {
        work_put(indexes, type->name, index = WORK_NEW(name_table));
        for (uint32_t i = 0; i < type->count; i++) work_put(index, type->members[i].name, (void *)&type->members[i]);
    }
    return larch_names_get(index, name);
}

typedef struct constant_owner {
    const larch_enum_def *def;
    enum_constant constant;
} constant_owner;

static void list_constants(compiler *c, const catalog *source) {
    const name_table *enums = &source->sections[CATALOG_ENUMS];
    for (uint32_t i = 0; i < enums->count; i++) {
        const catalog_entry *entry = enums->entries[i].value;
        if (larch_look_up(c, CATALOG_ENUMS, enums->entries[i].name) != entry) continue;
        for (const larch_constant_def *constant = entry->as.enumeration.constants; constant->name; constant++) {
            constant_owner *owner = WORK_NEW(constant_owner);
            *owner = (constant_owner){&entry->as.enumeration, {.value = constant->value}};
            owner->constant.ambiguous = larch_names_get(&c->constants, constant->name) != NULL;
            work_put(&c->constants, constant->name, owner);
        }
    }
}

const enum_constant *larch_find_constant(compiler *c, const expression *name) {
    if (name->kind == EXPR_FIELD && name->first->kind == EXPR_NAME) {
        const catalog_entry *entry = larch_look_up(c, CATALOG_ENUMS, name->first->text);
        const larch_type_info *type = entry ? enum_type(c, &entry->as.enumeration) : NULL;
        const larch_member *member = type ? larch_look_up_member(c, type, name->text) : NULL;
        if (!member) return NULL;
        enum_constant *qualified = WORK_NEW(enum_constant);
        *qualified = (enum_constant){type, member->value, false};
        return qualified;
    }
    if (name->kind != EXPR_NAME) return NULL;
    if (!c->constants_listed) {
        list_constants(c, &c->library->catalog);
        list_constants(c, &c->brain->palette);
        c->constants_listed = true;
    }
    constant_owner *owner = larch_names_get(&c->constants, name->text);
    if (owner && !owner->constant.type) owner->constant.type = enum_type(c, owner->def);
    return owner ? &owner->constant : NULL;
}
