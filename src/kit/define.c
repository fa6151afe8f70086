/* Putting the kit into a library, and its events. */
#include "kit/kit.h"

#include "larch/events.h"
#include "larch/program.h"
#include "runtime/library.h"

enum { KIT_TRAITS = 8, MOST_TRAITS = 31 };

static bool refuse(const larch_library *library, const char *problem) {
    larch_library_report(library, "", "bad-definition", problem);
    return false;
}

static bool define_traits(larch_library *library, const char *const *further) {
    larch_constant_def constants[MOST_TRAITS + 1] = {{"ENEMY", LARCH_ENEMY},     {"HIDDEN", LARCH_HIDDEN},
                                                     {"DEAD", LARCH_DEAD},       {"INVULNERABLE", LARCH_INVULNERABLE},
                                                     {"STUNNED", LARCH_STUNNED}, {"ROOTED", LARCH_ROOTED},
                                                     {"CASTING", LARCH_CASTING}, {"MOVING", LARCH_MOVING}};
    for (int bit = KIT_TRAITS; further && *further; bit++) {
        if (bit == MOST_TRAITS) return refuse(library, "the kit's host names more than 23 traits");
        constants[bit] = (larch_constant_def){*further++, 1 << bit};
    }
    return larch_define_enum(
        library, &(larch_enum_def){"Trait", constants, "What an entity is or is doing, as the game sees it."});
}

static bool define_types(larch_library *library) {
    static const larch_constant_def states[] = {{"IDLE", 0},   {"PATROL", 1}, {"CHASE", 2},
                                                {"ATTACK", 3}, {"FLEE", 4},   {"EVADE", 5},
                                                {"RETURN", 6}, {"DEAD", 7},   {0}};
    static const larch_constant_def reactions[] = {{"FIGHT", 0}, {"RUN", 1}, {"ENDURE", 2}, {0}};
    return larch_define_enum(library, &(larch_enum_def){"State", states, "What a monster is about."}) &&
           larch_define_enum(library,
                             &(larch_enum_def){"Reaction", reactions, "What a unit does when it is provoked."}) &&
           larch_define_record(library, &larch_kit_ignored_record) &&
           larch_define_record(library, &larch_kit_threat_record);
}

static bool define_events(larch_library *library) {
    const larch_event_def events[] = {
        {"provoked", PORTS({"attacker", LARCH_ENTITY}, {"damage", LARCH_FLOAT}), "An enemy has hit this unit."},
        {"taunted", PORTS({"taunter", LARCH_ENTITY}), "An enemy demands to be this unit's target."},
        {"healing_seen", PORTS({"healer", LARCH_ENTITY}, {"patient", LARCH_ENTITY}, {"amount", LARCH_FLOAT}),
         "Someone nearby was healed."}};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        if (!larch_define_event(library, &events[i])) return false;
    return true;
}

static bool define_callbacks(larch_library *library, const larch_host *host) {
    static const larch_leaf_def *const groups[] = {larch_kit_senses, larch_kit_movement, larch_kit_combat,
                                                   larch_kit_search, larch_kit_threat};
    larch_access access = !host || host->defers_commands ? LARCH_ISOLATED : LARCH_ORDERED;
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        for (const larch_leaf_def *leaf = groups[i]; leaf->name; leaf++) {
            larch_leaf_def def =
                host ? *leaf
                     : (larch_leaf_def){leaf->name, leaf->kind, .description = leaf->description, .ports = leaf->ports};
            def.access = access;
            def.context = (void *)host;
            if (!larch_define_leaf(library, &def)) return false;
        }
    }
    for (const larch_function_def *function = larch_kit_functions; function->name; function++) {
        larch_function_def def = *function;
        def.access = access;
        def.context = (void *)host;
        if (!host) def.call = NULL;
        if (!larch_define_function(library, &def)) return false;
    }
    return true;
}

bool larch_define_kit(larch_library *library, const larch_host *host) {
    if (host && (!host->look || !host->neighbours || !host->move || !host->stop || !host->attack))
        return refuse(library, "the kit's host needs `look`, `neighbours`, `move`, `stop` and `attack`");
    if (host && host->skill && !host->cast) return refuse(library, "the kit's host has `skill`, so it needs `cast`");
    return define_traits(library, host ? host->traits : NULL) && define_types(library) && define_events(library) &&
           define_callbacks(library, host);
}

bool larch_provoke(larch_world *world, larch_unit victim, larch_entity attacker, float damage) {
    larch_setting fields[] = {{larch_key_named("attacker"), larch_entity_value(attacker)},
                              {larch_key_named("damage"), larch_float_value(damage)}};
    return larch_send(world, victim, "provoked", fields, 2);
}

bool larch_taunt(larch_world *world, larch_unit victim, larch_entity taunter) {
    return larch_send(world, victim, "taunted",
                      &(larch_setting){larch_key_named("taunter"), larch_entity_value(taunter)}, 1);
}

bool larch_witness_healing(larch_world *world, larch_unit witness, larch_entity healer, larch_entity patient,
                           float amount) {
    larch_setting fields[] = {{larch_key_named("healer"), larch_entity_value(healer)},
                              {larch_key_named("patient"), larch_entity_value(patient)},
                              {larch_key_named("amount"), larch_float_value(amount)}};
    return larch_send(world, witness, "healing_seen", fields, 3);
}
