/* The types of a model's ports: C++ as people and compilers spell it, or Larch's own names. */
#include "formats/groot/groot.h"

static const char *const integers[] = {"int",      "uint",     "unsigned",  "signed",  "short",   "long",    "size_t",
                                       "ssize_t",  "int8_t",   "int16_t",   "int32_t", "int64_t", "uint8_t", "uint16_t",
                                       "uint32_t", "uint64_t", "ptrdiff_t", "int8",    "int16",   "int32",   "int64",
                                       "uint8",    "uint16",   "uint32",    "uint64",  "__int64", NULL};
static const char *const floats[] = {"float", "double", "float32", "float64", NULL};
static const char *const strings[] = {"string", "basic_string", "string_view", "basic_string_view", "StringView", NULL};
static const char *const lists[] = {"vector", "deque", "list", "SharedQueue", NULL};
static const char *const qualifiers[] = {"const", "class", "struct", "enum", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0) words++;
    return *words != NULL;
}

/* One level of a type: of "const std::vector<int>", the name "vector" and the arguments "int>". */
typedef struct cpp_type {
    const char *name; /* its last word, without namespaces; "" if it has none */
    const char *arguments;
    bool has_integer_word, is_pointer;
} cpp_type;

static cpp_type scan_type(const char *at) {
    cpp_type type = {.name = ""};
    while (*at && !strchr("<>,", *at)) {
        size_t length = strcspn(at, "<>,:*& \t\n");
        if (!length) {
            if (*at == ':') type.has_integer_word = false;
            type.is_pointer |= *at++ == '*';
            continue;
        }
        const char *word = larch_work_text(at, length);
        if (!is_among(word, qualifiers)) type.name = word;
        type.has_integer_word |= is_among(word, integers);
        at += length;
    }
    if (*at == '<') type.arguments = at + 1;
    return type;
}

static bool is_declared(const reader *load, catalog_section section, const char *name) {
    return catalog_find(load->offered, section, name) || catalog_find(&load->brain->palette, section, name);
}

static larch_type plain_type(const reader *load, cpp_type type) {
    static const larch_type named_alike[] = {LARCH_BOOL, LARCH_ENTITY, LARCH_VECTOR, LARCH_TIMER, LARCH_OPAQUE};
    if (type.is_pointer) return strcmp(type.name, "char") == 0 ? LARCH_STRING : LARCH_NONE;
    if (is_among(type.name, strings)) return LARCH_STRING;
    if (type.arguments) return LARCH_NONE;
    if (is_among(type.name, floats)) return LARCH_FLOAT;
    if (type.has_integer_word) return LARCH_INT;
    for (size_t i = 0; i < COUNT_OF(named_alike); i++)
        if (strcmp(type.name, larch_type_name(named_alike[i])) == 0) return named_alike[i];
    if (is_declared(load, CATALOG_ENUMS, type.name)) return LARCH_ENUM;
    return is_declared(load, CATALOG_RECORDS, type.name) ? LARCH_RECORD : LARCH_NONE;
}

static bool is_list(cpp_type type) {
    return type.arguments && is_among(type.name, lists);
}

void larch_read_groot_type(const reader *load, const char *spelling, larch_port_def *port) {
    cpp_type type = scan_type(spelling);
    /* The queues of the Loop nodes are shared pointers to deques. */
    if (type.arguments && strcmp(type.name, "shared_ptr") == 0 && is_list(scan_type(type.arguments)))
        type = scan_type(type.arguments);
    cpp_type item = is_list(type) ? scan_type(type.arguments) : type;
    port->type = plain_type(load, item);
    port->list = is_list(type) && port->type != LARCH_NONE;
    port->type_name = port->type == LARCH_ENUM || port->type == LARCH_RECORD ? item.name : NULL;
}
