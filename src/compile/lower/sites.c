/* Call sites and their ports. */
#include "compile/lower/values.h"

larch_port_ larch_port_for(compiler *c, value place, larch_direction direction) {
    if (!place.type) return (larch_port_){0};
    uint32_t operand = larch_operand_of(c, place);
    bool writes = direction != LARCH_IN;
    if (writes && larch_holds_strings(place.type)) c->program->makes_strings = true;
    return make_port(place.type, operand, place.present, writes && place.key ? place.key->written : ALWAYS_PLANE,
                     direction);
}

/* What an input that is left out, or given as none, reads as. */
static value nothing(compiler *c, const larch_type_info *type) {
    if (!type) type = PLAIN(STRING);
    if (type->type == LARCH_LIST) type = larch_list_type(c, type->item, 1);
    return (value){
        .type = type, .operand = larch_constant(c, type, NULL), .present = larch_operand_of(c, known_bool(false))};
}

value larch_as_input(compiler *c, value given, const larch_port_def *def) {
    if (!def->optional) given = larch_require(c, given);
    if (given.type == &larch_none_type) return nothing(c, larch_declared_type(c, def, given.at));
    return given.type == &larch_double_type ? larch_convert(c, given, PLAIN(FLOAT), "") : given;
}

uint32_t larch_add_site(compiler *c, call_site site, position at, larch_access access) {
    if (c->cooking && site.kind != SITE_OTHER_UNIT) access = LARCH_ISOLATED; /* the game will say */
    site.in_handler = c->out->serving != NULL;
    site.node = c->out->here.node;
    site.fault = larch_fault_site(c, at, "callback", site.name);
    bool makes_strings = false;
    for (uint32_t i = 0; i < site.head.port_count && !site.key.id; i++) /* another unit's strings exist already */
        makes_strings |= site.head.ports[i].writes && larch_holds_strings(site.head.ports[i].info);
    if ((access == LARCH_ORDERED || makes_strings) && !c->program->info.ordered_by)
        larch_require_order(c, larch_work_format("the %s %s%s", larch_site_noun(&site), site.name,
                                                 access == LARCH_ORDERED ? "" : ", which writes strings"));
    arrput(c->out->sites, site);
    return (uint32_t)arrlenu(c->out->sites) - 1;
}
