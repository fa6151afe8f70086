/* What a cooked file holds of a program, in either direction. A program that is being written is the cook's own, so
 * storing a value back into it does no harm. */
#include "runtime/cooked/cooked.h"

#define CODE_ARRAY(k, items, count, code_item) \
    larch_code_array(k, (void *)&(items), &(count), sizeof *(items), code_item)

static uint32_t code_choice(coder *k, uint32_t choice, uint32_t count) {
    larch_code_below(k, &choice, count);
    return choice;
}

static void code_position(coder *k, position *at) {
    larch_code_text(k, &at->file);
    larch_code_number(k, &at->line);
    larch_code_number(k, &at->column);
}

static void code_listed_text(coder *k, void *item) {
    larch_code_text(k, item);
}

/* ---- Nodes ---- */

static void code_port_text(coder *k, void *item) {
    port_text *port = item;
    larch_code_text(k, &port->name);
    larch_code_text(k, &port->text);
}

static void code_caption(coder *k, void *item) {
    node_caption *caption = item;
    caption->role = code_choice(k, caption->role, ROLE_COUNT);
    larch_code_flag(k, &caption->reactive);
    larch_code_text(k, &caption->type);
    larch_code_text(k, &caption->description);
    larch_code_text(k, &caption->tree);
    CODE_ARRAY(k, caption->ports, caption->port_count, code_port_text);
}

static void code_node(coder *k, void *item) {
    node_info *node = item;
    larch_code_text(k, &node->type);
    larch_code_text(k, &node->id);
    larch_code_text(k, &node->label);
    code_position(k, &node->at);
    larch_code_number(k, &node->parent);
    larch_code_64(k, &node->kind);
    larch_code_64(k, &node->content);
    larch_code_shared(k, SHARED_CAPTION, (void *)&node->caption, sizeof *node->caption, code_caption);
}

static void code_probe(coder *k, void *item) {
    probe *each = item;
    each->kind = code_choice(k, each->kind, PROBE_REMARK + 1);
    larch_code_number(k, &each->node);
    larch_code_text(k, &each->text);
    larch_code_text(k, &each->hook);
    if (each->kind > PROBE_ANSWER) return;
    larch_code_type(k, &each->type);
    larch_code_number(k, &each->value);
    larch_code_number(k, &each->present);
}

static void code_fault(coder *k, void *item) {
    fault_site *fault = item;
    code_position(k, &fault->at);
    larch_code_text(k, &fault->code);
    larch_code_text(k, &fault->message);
}

/* ---- Operations ---- */

static void code_op(coder *k, void *item) {
    op *o = item;
    o->code = (uint8_t)code_choice(k, o->code, OP_CODE_COUNT);
    o->flags = (uint8_t)code_choice(k, o->flags & ~OP_SETTLES, OP_SETTLES);
    o->size = (uint16_t)code_choice(k, o->size, UINT16_MAX + 1);
    uint32_t *arguments[] = {&o->a, &o->b, &o->c, &o->d};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        if (larch_op_info[o->code].signature[i] != '-') larch_code_number(k, arguments[i]);
    for (uint32_t i = 0; i < exit_count(o); i++) larch_code_number(k, exit_of(o, i));
}

static void code_point(coder *k, void *item) {
    point *place = item;
    larch_code_number(k, &place->last);
    larch_code_number(k, &place->holder);
    place->halt = code_choice(k, place->halt, HALT_ROUTINE + 1);
    larch_code_number(k, &place->target);
    larch_code_number(k, &place->runner);
    larch_code_number(k, &place->node);
    larch_code_text(k, &place->name);
}

static void code_track(coder *k, void *item) {
    track *own = item;
    larch_code_number(k, &own->cursor);
    larch_code_number(k, &own->first_point);
    larch_code_number(k, &own->point_count);
    own->big = own->point_count > UINT8_MAX;
}

/* ---- Calls ---- */

static void code_port(coder *k, void *item) {
    larch_port_ *port = item;
    larch_code_type(k, &port->info);
    larch_code_number(k, &port->value);
    larch_code_number(k, &port->present);
    larch_code_number(k, &port->written);
    uint32_t direction = code_choice(k, port_direction(port), LARCH_INOUT + 1);
    *port = make_port(port->info, port->value, port->present, port->written, (larch_direction)direction);
}

static void code_declared_port(coder *k, void *item) {
    larch_port_def *port = item;
    larch_code_text(k, &port->name);
    larch_code_text_or_null(k, &port->default_value);
    larch_code_flag(k, &port->optional);
    larch_code_number(k, &port->capacity);
    port->type = (larch_type)code_choice(k, port->type, LARCH_LIST + 1);
}

static void code_declared_ports(coder *k, void *item) {
    const larch_port_def *ports = item;
    uint32_t count = count_ports(ports);
    CODE_ARRAY(k, ports, count, code_declared_port);
    if (!k->out) *(const larch_port_def **)item = ports;
}

static void code_site(coder *k, void *item) {
    call_site *site = item;
    site->kind = code_choice(k, site->kind, SITE_OTHER_UNIT + 1);
    larch_code_text(k, &site->name);
    larch_code_number(k, &site->node);
    larch_code_number(k, &site->fault);
    larch_code_number(k, &site->head.child_count);
    larch_code_flag(k, &site->in_handler);
    CODE_ARRAY(k, site->head.ports, site->head.port_count, code_port);
    if (site->kind == SITE_OTHER_UNIT) {
        larch_code_64(k, &site->key.id);
        return;
    }
    /* An array has no one size, so reading gives a thing that points to it. */
    const void *declared = site->declared;
    larch_code_shared(k, SHARED_PORTS, (void *)&declared, sizeof(larch_port_def), code_declared_ports);
    if (!k->out && declared) site->declared = *(const larch_port_def *const *)declared;
}

/* ---- Events and questions ---- */

static void code_field(coder *k, void *item) {
    field_info *field = item;
    larch_code_text(k, &field->name);
    field->key = larch_key_named(field->name);
    code_port(k, &field->port);
}

static void code_entry(coder *k, void *item) {
    entry_point *entry = item;
    larch_code_64(k, &entry->topic);
    entry->answerer = code_choice(k, entry->answerer, LARCH_DEFAULT_CONSTANT + 1);
    larch_code_number(k, &entry->start);
}

static void code_signature(coder *k, void *item) {
    signature *form = item;
    larch_code_text(k, &form->name);
    form->id = larch_key_named(form->name).id;
    CODE_ARRAY(k, form->parameters, form->parameter_count, code_field);
    CODE_ARRAY(k, form->entries, form->entry_count, code_entry);
    if (code_choice(k, form->topic != NULL, form->parameter_count ? 2 : 1))
        form->topic = &form->parameters[form->parameter_count - 1];
}

/* ---- Memory ---- */

static void code_column(coder *k, void *item) {
    column *c = item;
    c->role = code_choice(k, c->role, COLUMN_LEAF + 1);
    larch_code_number(k, &c->node);
    larch_code_text(k, &c->name);
    larch_code_number(k, &c->size);
    if (c->role == COLUMN_LEAF) return;
    larch_code_number(k, &c->offset);
    if (c->role == COLUMN_CURSOR) return;
    larch_code_type(k, &c->type);
    larch_code_number(k, &c->initial);
    larch_code_number(k, &c->present);
    larch_code_flag(k, &c->only_for_halt);
}

static void code_key(coder *k, void *item) {
    root_key *key = item;
    larch_code_text(k, &key->name);
    larch_code_type(k, &key->type);
    larch_code_number(k, &key->value);
    larch_code_number(k, &key->present);
    larch_code_number(k, &key->written);
    larch_code_flag(k, &key->own_default);
}

static void code_enum_constant(coder *k, void *item) {
    larch_constant_def *constant = item;
    larch_code_text(k, &constant->name);
    larch_code_number(k, (uint32_t *)&constant->value);
}

static void code_assumption(coder *k, void *item) {
    assumption *assumed = item;
    assumed->section = (catalog_section)code_choice(k, assumed->section, CATALOG_SECTION_COUNT);
    larch_code_text(k, &assumed->name);
    CODE_ARRAY(k, assumed->fields, assumed->field_count, code_declared_port);
    CODE_ARRAY(k, assumed->constants, assumed->constant_count, code_enum_constant);
}

static void code_constant(coder *k, void *item) {
    constant_info *constant = item;
    larch_code_number(k, &constant->offset);
    larch_code_type(k, &constant->type);
}

/* ---- Programs ---- */

static void code_common(coder *k, larch_program *program) {
    larch_code_text(k, &program->info.brain);
    larch_code_text(k, &program->info.file);
    larch_code_number(k, &program->every_frames);
    larch_code_number(k, &program->every_ms);
    larch_code_number(k, &program->start_after_ms);
    CODE_ARRAY(k, program->texts, program->text_count, code_listed_text);
}

void larch_code_brain(coder *k, image *brain) {
    larch_program *p = brain->program;
    code_common(k, p);
    larch_code_text(k, &p->info.name);
    larch_code_text_or_null(k, &p->info.ordered_by);
    larch_code_number(k, &p->info.node_count);
    larch_code_flag(k, &p->makes_strings);
    CODE_ARRAY(k, p->nodes, p->node_count, code_node);
    CODE_ARRAY(k, p->probes, p->probe_count, code_probe);
    CODE_ARRAY(k, p->faults, p->fault_count, code_fault);
    CODE_ARRAY(k, p->sites, p->site_count, code_site);
    CODE_ARRAY(k, p->events.rows, p->events.count, code_signature);
    CODE_ARRAY(k, p->questions.rows, p->questions.count, code_signature);

    CODE_ARRAY(k, p->traced.ops, p->traced.op_count, code_op);
    CODE_ARRAY(k, p->traced.points, p->point_count, code_point);
    larch_code_number(k, &p->traced.tick_entry);
    larch_code_number(k, &p->traced.halt_entry);
    uint32_t all_tracks = p->track_count + p->scratch_track_count;
    CODE_ARRAY(k, p->tracks, all_tracks, code_track);
    larch_code_below(k, &p->track_count, all_tracks + 1);
    p->scratch_track_count = all_tracks - p->track_count;

    larch_code_below(k, &p->block_size, LARCH_OFFSET_MASK_);
    larch_code_below(k, &p->scratch_size, LARCH_OFFSET_MASK_);
    larch_code_below(k, &p->constant_size, LARCH_OFFSET_MASK_);
    larch_code_bytes(k, &p->constants, p->constant_size);
    CODE_ARRAY(k, p->constant_infos, p->constant_count, code_constant);
    CODE_ARRAY(k, p->columns, p->column_count, code_column);
    CODE_ARRAY(k, brain->keys, brain->key_count, code_key);
    CODE_ARRAY(k, p->assumptions, p->assumption_count, code_assumption);
}

static void code_default(coder *k, void *item) {
    variant_default *given = item;
    larch_code_64(k, &given->key.id);
    larch_code_type(k, &given->type);
    larch_code_bytes(k, &given->bytes, given->type->size);
}

void larch_code_variant(coder *k, larch_program *variant) {
    code_common(k, variant);
    CODE_ARRAY(k, variant->defaults, variant->default_count, code_default);
}
