/* Copying from the catalog what runtime/cooked/match.c holds the game to. */
#include "compile/compiler.h"
#include "model/node_type.h"
#include "runtime/cooked/assumption.h"

static const larch_field_def *keep_fields(compiler *c, const larch_field_def *fields, uint32_t count) {
    larch_field_def *kept = larch_keep(c, fields, count * sizeof *kept);
    for (larch_field_def *each = kept; each < kept + count; each++) {
        each->name = larch_keep_text(c, each->name);
        if (each->default_value) each->default_value = larch_keep_text(c, each->default_value);
        each->description = each->type_name = NULL;
    }
    return kept;
}

static assumption keep_assumption(compiler *c, catalog_section section, const char *name) {
    assumption made = assumption_of(section, larch_keep_text(c, name), larch_look_up(c, section, name));
    larch_constant_def *constants = larch_keep(c, made.constants, made.constant_count * sizeof *constants);
    for (uint32_t i = 0; i < made.constant_count; i++) constants[i].name = larch_keep_text(c, constants[i].name);
    made.constants = constants;
    made.fields = keep_fields(c, made.fields, made.field_count);
    return made;
}

void larch_keep_assumptions(compiler *c) {
    const catalog *offered = &c->library->catalog, *own = &c->brain->palette;
    assumption *all = NULL;
    for (catalog_section section = 0; section < CATALOG_SECTION_COUNT; section++) {
        if (section == CATALOG_NODES) continue;
        for (uint32_t i = 0; i < offered->sections[section].count; i++)
            arrput(all, keep_assumption(c, section, offered->sections[section].entries[i].name));
        for (uint32_t i = 0; i < own->sections[section].count; i++) {
            const char *name = own->sections[section].entries[i].name;
            if (!catalog_find(offered, section, name)) arrput(all, keep_assumption(c, section, name));
        }
    }
    name_table seen = {0};
    for (const node_info *node = c->nodes; node != arrend(c->nodes); node++) {
        if (larch_names_get(&seen, node->type)) continue;
        work_put(&seen, node->type, (void *)node);
        if (larch_find_node_type(offered, own, node->type).row) arrput(all, ((assumption){CATALOG_NODES, node->type}));
    }
    c->program->assumptions = larch_keep(c, all, arrlenu(all) * sizeof *all);
    c->program->assumption_count = (uint32_t)arrlenu(all);
}
