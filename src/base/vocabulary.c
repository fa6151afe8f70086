#include "base/portable.h"

const char *larch_status_name(larch_status status) {
    static const char *const names[] = {"FAILURE", "SUCCESS", "RUNNING", "SKIPPED"};
    return (size_t)status < COUNT_OF(names) ? names[status] : "?";
}

const char *larch_type_name(larch_type type) {
    static const char *const names[] = {"none",   "bool",   "int",   "float",  "string", "enum",
                                        "entity", "vector", "timer", "opaque", "record", "list"};
    return (size_t)type < COUNT_OF(names) ? names[type] : "?";
}
