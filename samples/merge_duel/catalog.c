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

bool define_merge_duel(larch_library *library) {
    return define_enums(library) && define_senses(library) && define_actions(library);
}
