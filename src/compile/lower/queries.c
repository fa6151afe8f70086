/* What expressions ask of the game and of other units. */
#include "compile/lower/values.h"

value larch_call_game_function(compiler *c, const larch_function_def *def, const expression *call,
                               const value *arguments) {
    uint32_t count = count_ports(def->parameters), given = count_operands(call), fewest = count;
    while (fewest && (def->parameters[fewest - 1].default_value || def->parameters[fewest - 1].optional)) fewest--;
    if (given < fewest || given > count) return larch_wrong_argument_count(c, call, fewest, count);
    if (!def->call && !c->cooking)
        larch_error(c->found, call->at, "unimplemented",
                    "%s() is declared, but the game has not defined it; expected larch_define_function before loading",
                    def->name);

    larch_port_ *ports = larch_keep(c, NULL, (count + 1) * sizeof *ports);
    for (uint32_t i = 0; i < count; i++) {
        const larch_port_def *parameter = &def->parameters[i];
        value argument = {.type = &larch_none_type, .at = call->at};
        if (i < given)
            argument = arguments[i];
        else if (parameter->default_value)
            argument = (value){.type = PLAIN(STRING), .known = true, .text = parameter->default_value, .at = call->at};
        argument = larch_convert(c, argument, larch_declared_type(c, parameter, call->at),
                                 larch_work_format("the parameter '%s' of %s()", parameter->name, def->name));
        ports[i] = larch_port_for(c, larch_as_input(c, argument, parameter), LARCH_IN);
    }
    const larch_type_info *type = larch_declared_type(c, &def->result, call->at);
    if (!type) return (value){0};
    value result = larch_temporary(c, type, call->at);
    result.present = larch_new_temporary(c, 0);
    result.optional = def->result.optional;
    result.name = def->name;
    larch_assign(c, result, (value){.type = &larch_none_type});
    ports[count] = larch_port_for(c, result, LARCH_OUT);
    call_site site = {.head = {def->context, ports, count + 1},
                      .function = def->call,
                      .name = def->name,
                      .kind = SITE_FUNCTION,
                      .declared = def->parameters};
    larch_emit(c, (op){OP_FUNCTION, .c = larch_add_site(c, site, call->at, def->access)});
    return result;
}

/* ---- Other units' keys ---- */

static value foreign_value(compiler *c, const variable *key, const char *owner, position at) {
    if (!key->type) return (value){0};
    value result = larch_temporary(c, key->type, at);
    result.present = larch_new_temporary(c, 0);
    larch_assign(c, result, (value){.type = &larch_none_type});
    result.optional = key->optional || key->type->type == LARCH_ENTITY || key->type->type == LARCH_TIMER;
    result.name = larch_work_format("%s.%s", owner, key->name);
    result.key = key;
    return result;
}

/* `entity` has no type for a group's key. */
static uint32_t foreign_site(compiler *c, const variable *key, value held, larch_direction direction, value entity,
                             larch_access access) {
    larch_port_ ports[] = {larch_port_for(c, held, direction), larch_port_for(c, entity, LARCH_IN)};
    call_site site = {.head = {NULL, larch_keep(c, ports, sizeof ports), entity.type ? 2 : 1},
                      .key = larch_key_named(key->name),
                      .name = larch_keep_text(c, held.name),
                      .kind = SITE_OTHER_UNIT};
    return larch_add_site(c, site, held.at, access);
}

value larch_read_group(compiler *c, variable *key, position at) {
    value result = foreign_value(c, key, "group", at);
    if (result.type)
        larch_emit(c, (op){OP_READ_GROUP, .c = foreign_site(c, key, result, LARCH_OUT, (value){0}, LARCH_ISOLATED)});
    return result;
}

void larch_write_group(compiler *c, variable *key, value source, position at) {
    value held = foreign_value(c, key, "group", at);
    if (!held.type) return;
    larch_assign(c, held, source);
    larch_emit(c, (op){OP_WRITE_GROUP, .c = foreign_site(c, key, held, LARCH_IN, (value){0}, LARCH_ORDERED),
                       .alt = c->out->here.on_fault});
}

/* The entity's unit has the say if it has such a key, and otherwise the game. Of none, it is none. */
value larch_read_property(compiler *c, value entity, const expression *field) {
    variable *key = larch_foreign_variable(c, field->text, field->at);
    value result = foreign_value(c, key, entity.name ? entity.name : "entity", field->at);
    if (!result.type)
        return larch_type_error(c, field->at,
                                "the type of '%s' cannot be told; declare a key or a function of that name", key->name);
    label end = larch_new_label(c);
    entity = larch_if_present(c, entity, end);
    larch_emit(
        c, (op){OP_READ_PROPERTY, .c = foreign_site(c, key, result, LARCH_OUT, entity, LARCH_ORDERED), .next = end});
    const larch_function_def *function = larch_property_function(c, key->name);
    if (function) {
        value answer = larch_call_game_function(c, function, field, &entity);
        answer.optional = true;
        larch_assign(c, result, answer);
    }
    larch_place_label(c, end);
    return result;
}
