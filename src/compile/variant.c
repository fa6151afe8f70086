/* A variant: another brain's program with some other defaults. */
#include "compile/literal.h"
#include "model/spelling.h"
#include "runtime/link.h"

static bool parse_default(compiler *c, const larch_program *parent, const attribute *given, variant_default *result) {
    larch_key key = larch_key_named(given->name);
    const larch_type_info *type = larch_key_type(parent, key);
    if (!type) {
        speller guess = larch_speller(c->found, given->name);
        for (uint32_t i = 0; i < parent->info.key_count; i++) larch_offer_name(&guess, parent->info.keys[i].name);
        larch_error(c->found, given->at, "unknown-key",
                    "the brain '%s' has no key '%s'; a variant only changes defaults%s", parent->info.brain,
                    larch_excerpt(given->name), larch_suggest(&guess));
        return false;
    }
    literal parsed;
    if (!larch_parse_literal(c, given->value, type, given->value_at, larch_work_format("the key '%s'", given->name),
                             &parsed))
        return false;
    if (type->type == LARCH_LIST && parsed.type->count > type->count) {
        larch_error(c->found, given->value_at, "bad-literal", "the key '%s' holds at most %u items, but is given %u",
                    given->name, type->count, parsed.type->count);
        return false;
    }
    *result = (variant_default){key, parsed.type, larch_keep(c, parsed.bytes, parsed.type->size)};
    return true;
}

void larch_compile_variant(compiler *c, const larch_program *parent) {
    const attribute *given = c->brain->defaults;
    larch_program *variant = c->program;
    variant_default *defaults = larch_keep(c, NULL, arrlenu(given) * sizeof *defaults);
    for (size_t i = 0; i < arrlenu(given); i++)
        variant->default_count += parse_default(c, parent, &given[i], &defaults[variant->default_count]);
    variant->defaults = defaults;
    variant->texts = larch_keep(c, c->texts, arrlenu(c->texts) * sizeof *c->texts);
    variant->text_count = (uint32_t)arrlenu(c->texts);
    larch_extend_program(variant, parent);
}
