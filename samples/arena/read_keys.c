/* `<keys flee_below="0.3"/>`: values for a brain's keys, read by the types that the brain gives them. */
#include "readers.h"

#include <math.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

/* Each of these takes what it can read off the front of `*text`. */

static bool take_mark(const char **text, char mark) {
    *text += strspn(*text, blanks);
    if (**text != mark) return false;
    ++*text;
    return true;
}

static bool take_word(const char **text, const char *word) {
    *text += strspn(*text, blanks);
    size_t length = strcspn(*text, "; \t\r\n");
    if (length != strlen(word) || strncmp(*text, word, length) != 0) return false;
    *text += length;
    return true;
}

static bool take_float(const char **text, float *number) {
    const char *start = *text;
    *number = strtof(start, (char **)text);
    return *text != start && isfinite(*number);
}

static bool take_int(const char **text, int32_t *number) {
    const char *start = *text;
    long long whole = strtoll(start, (char **)text, 10);
    *number = (int32_t)whole;
    return *text != start && whole == *number;
}

static bool take_constant(const char **text, const larch_type_info *type, int32_t *number) {
    for (uint32_t i = 0; i < type->count; i++)
        if (take_word(text, type->members[i].name)) {
            *number = type->members[i].value;
            return true;
        }
    return false;
}

static bool take_value(const char **text, const larch_type_info *type, larch_value *value) {
    *value = (larch_value){.type = type->type};
    switch (type->type) {
    case LARCH_BOOL: value->as.boolean = take_word(text, "true"); return value->as.boolean || take_word(text, "false");
    case LARCH_INT: return take_int(text, &value->as.integer);
    case LARCH_FLOAT: return take_float(text, &value->as.number);
    case LARCH_ENUM: return take_constant(text, type, &value->as.integer);
    case LARCH_VECTOR:
        value->as.vector.z = 0;
        return take_float(text, &value->as.vector.x) && take_mark(text, ',') && take_float(text, &value->as.vector.y);
    default: return false;
    }
}

static bool take_list(const char **text, const larch_type_info *type, pool **memory, larch_value *list) {
    size_t size = type->item->size, count = 0;
    char *items = pool_allocate(memory, type->count, size);
    while (**text && (!count || take_mark(text, ';'))) {
        larch_value next;
        if (count == type->count || !take_value(text, type->item, &next)) return false;
        memcpy(items + count++ * size, &next.as, size);
    }
    *list = larch_list_value(items, count, size);
    return true;
}

static bool parse_value(const char *text, const larch_type_info *type, pool **memory, larch_value *value) {
    if (type->type == LARCH_STRING) {
        *value = larch_string_value(text);
        return true;
    }
    bool taken = type->type == LARCH_LIST ? take_list(&text, type, memory, value) : take_value(&text, type, value);
    return taken && !text[strspn(text, blanks)];
}

static void read_key(element e, const char *name, const larch_program *program, settings *keys) {
    const char *text = read_text(e, name, "");
    larch_setting setting = {larch_find_key(program, name)};
    const larch_type_info *type = larch_key_type(program, setting.key);
    if (!setting.key.id)
        complain(e.file, line_of(e, name), "the brain '%s' has no key '%s'", larch_describe(program)->brain, name);
    else if (parse_value(text, type, e.file->memory, &setting.value))
        keys->rows[keys->count++] = setting;
    else if (type->type == LARCH_LIST)
        complain(e.file, line_of(e, name), "'%s' must be up to %u of %s with ';' between, not \"%.40s\"", name,
                 type->count, type->item->name, text);
    else
        complain(e.file, line_of(e, name), "'%s' must be of type %s, not \"%.40s\"", name, type->name, text);
}

settings read_keys(element owner, const larch_program *program, size_t spare) {
    size_t room = spare;
    EACH_CHILD (e, owner, "keys")
        for (const xmlAttr *attribute = e.node->properties; attribute; attribute = attribute->next) room++;

    settings keys = {pool_allocate(owner.file->memory, room, sizeof *keys.rows)};
    EACH_CHILD (e, owner, "keys") {
        pass_over(e);
        for (const xmlAttr *attribute = e.node->properties; program && attribute; attribute = attribute->next)
            read_key(e, (const char *)attribute->name, program, &keys);
    }
    return keys;
}
