#include "catalog.h"

#define AS_DEFINITION(constant, name) {name, constant},

static bool define_enums(larch_library *library) {
    static const larch_constant_def skills[] = {SKILLS(AS_DEFINITION){0}};
    static const larch_constant_def styles[] = {
        {"ANYWHERE", ANYWHERE}, {"OUTWARDS", OUTWARDS}, {"INLAND", INLAND}, {0}};
    static const larch_constant_def policies[] = {{"HIGHEST_LEVEL", HIGHEST_LEVEL}, {"ONE_KIND", ONE_KIND}, {0}};
    return larch_define_enum(library, &(larch_enum_def){"Skill", skills, "An active skill."}) &&
           larch_define_enum(library, &(larch_enum_def){"DigStyle", styles, "Where a camp digs."}) &&
           larch_define_enum(library, &(larch_enum_def){"Policy", policies, "Which pieces a camp favours."});
}

larch_library *create_library(reporter problems) {
    larch_library *library =
        larch_library_create(&(larch_library_def){.report = problems.report, .context = problems.context});
    if (library && define_enums(library) && define_senses(library) && define_actions(library)) return library;
    larch_library_destroy(library);
    return NULL;
}
