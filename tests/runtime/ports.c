/* A game's leaf and its ports, of every type and direction. */
#include "runtime/tables.h"

#include <stdio.h>

enum { IN, OUT };

typedef struct card {
    bool rare;
    larch_entity owner;
    larch_string name;
} card;

static larch_status copy_any(larch_call *call) {
    return larch_out(call, OUT, larch_in(call, IN)) ? LARCH_SUCCESS : LARCH_FAILURE;
}

static larch_status copy_typed(larch_call *call) {
    switch (larch_port_type(call, IN)->type) {
    case LARCH_BOOL: larch_out_bool(call, OUT, larch_in_bool(call, IN)); break;
    case LARCH_INT: larch_out_int(call, OUT, larch_in_int(call, IN)); break;
    case LARCH_FLOAT: larch_out_float(call, OUT, larch_in_float(call, IN)); break;
    case LARCH_STRING: larch_out_string(call, OUT, larch_in_string(call, IN)); break;
    case LARCH_ENUM: larch_out_enum(call, OUT, larch_in_enum(call, IN)); break;
    case LARCH_ENTITY: larch_out_entity(call, OUT, larch_in_entity(call, IN)); break;
    case LARCH_VECTOR: larch_out_vector(call, OUT, larch_in_vector(call, IN)); break;
    case LARCH_TIMER: larch_out_timer(call, OUT, larch_in_timer(call, IN)); break;
    case LARCH_OPAQUE: larch_out_opaque(call, OUT, larch_in_opaque(call, IN)); break;
    default: return copy_any(call);
    }
    return LARCH_SUCCESS;
}

static rig *open_with_leaf(larch_status (*tick)(larch_call *), const larch_port_def *ports) {
    static const larch_constant_def moods[] = {{"CALM", 0}, {"ANGRY", 5}, {0}};
    static const larch_field_def fields[] = {
        {"rare", LARCH_BOOL}, {"owner", LARCH_ENTITY}, {"name", LARCH_STRING}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", moods}));
    ck_assert(larch_define_record(r->library, &(larch_record_def){"Card", fields}));
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "Leaf", .ports = ports, .tick = tick}));
    return r;
}

static rig *open_with_copy(larch_status (*tick)(larch_call *), larch_port_def in) {
    larch_port_def ports[] = {in, in, {0}};
    ports[IN].name = "in";
    ports[OUT] = (larch_port_def){"out", in.type, LARCH_OUT, .type_name = in.type_name, .list = in.list};
    return open_with_leaf(tick, ports);
}

static const struct {
    larch_port_def port;
    const char *literal, *test;
} types[] = {
    {{.type = LARCH_BOOL}, "True", "b"},
    {{.type = LARCH_INT}, "0x1F", "b == 31"},
    {{.type = LARCH_FLOAT}, "2e3", "b == 2000"},
    {{.type = LARCH_STRING}, "größe; 1", "b == 'größe; 1'"},
    {{.type = LARCH_ENUM, .type_name = "Mood"}, "5", "b == ANGRY"},
    {{.type = LARCH_ENTITY}, "5000000000", "b == 5000000000"},
    {{.type = LARCH_VECTOR}, "1,2,3", "b == vec(1, 2, 3)"},
    {{.type = LARCH_TIMER}, "40", "remaining(b) == 40"},
    {{.type = LARCH_OPAQUE}, "77", "b == 77"},
    {{.type = LARCH_RECORD, .type_name = "Card"}, "true,9,imp", "b.rare && b.owner == 9 && b.name == 'imp'"},
    {{.type = LARCH_STRING, .list = true}, "x;y", "count(b) == 2 && b[1] == 'y'"},
    {{.type = LARCH_BOOL, .list = true}, "0;1", "!b[0] && b[1]"},
    {{.type = LARCH_RECORD, .type_name = "Card", .list = true}, "owner=1;name=orc", "b[1].name == 'orc'"},
};

START_TEST(a_value_passes_from_a_literal_through_keys_and_into_an_unconnected_output) {
    char nodes[300];
    (void)snprintf(nodes, sizeof nodes,
                   "<Sequence><Leaf in='%s' out='{a}'/><Leaf in='{a}' out='{b}'/><Leaf in='{b}'/><Test if=\"%s\"/>"
                   "</Sequence>",
                   types[_i].literal, types[_i].test);
    for (int typed = 0; typed < 2; typed++) {
        rig *r = open_with_copy(typed ? copy_typed : copy_any, types[_i].port);
        rig_run(r, nodes);
        assert_tick(r, "S");
        ck_assert_str_eq(r->messages, "");
        rig_close(r);
    }
}
END_TEST

START_TEST(a_record_is_laid_out_like_the_struct) {
    rig *r = open_with_copy(copy_any, (larch_port_def){.type = LARCH_RECORD, .type_name = "Card"});
    rig_run(r, "<Leaf in='{a}' out='{b}' _post='a.owner := 8'/>");
    card given = {true, 9, larch_intern(r->world, "imp")};
    rig_set(r, "a", larch_record_value(&given, sizeof given));
    assert_tick(r, "S");
    const card *changed = rig_get(r, "a").as.record.fields, *copied = rig_get(r, "b").as.record.fields;
    ck_assert(changed->owner == 8 && copied->owner == 9 && copied->rare);
    ck_assert_str_eq(larch_text(r->world, copied->name), "imp");
    rig_close(r);
}
END_TEST

static const struct {
    const char *default_value, *nodes;
    float expected;
} inputs[] = {
    {"1.5", "<Leaf out='{got}'/>", 1.5F},
    {"1.5", "<Leaf in='' out='{got}'/>", 1.5F},
    {"{n}", "<Leaf out='{got}'/>", 3},
    {NULL, "<Leaf in='{@n}' out='{got}'/>", 3},
    {NULL, "<Leaf in='{=n * 2}' out='{got}'/>", 6},
    {NULL, "<Leaf in='{=n > 2}' out='{got}'/>", 1},
    {NULL, "<Sequence><Do code='in := 4'/><Leaf in='{=}' out='{got}'/></Sequence>", 4},
};

START_TEST(an_input_may_be_a_default_a_key_or_an_expression) {
    rig *r =
        open_with_copy(copy_typed, (larch_port_def){.type = LARCH_FLOAT, .default_value = inputs[_i].default_value});
    ck_assert(larch_define_key(r->library, &(larch_key_def){"n", LARCH_INT, .default_value = "3"}));
    rig_run(r, inputs[_i].nodes);
    assert_tick(r, "S");
    ck_assert_float_eq(rig_get(r, "got").as.number, inputs[_i].expected);
    rig_close(r);
}
END_TEST

START_TEST(an_untyped_port_takes_the_type_of_its_key) {
    rig *r = open_with_copy(copy_typed, (larch_port_def){.type = LARCH_NONE});
    rig_run(r, "<Sequence><Do code='a := vec(1, 2)'/><Leaf in='{a}' out='{b}'/><Test if='b == a'/></Sequence>");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static larch_status increment(larch_call *call) {
    larch_out_int(call, 0, larch_in_int(call, 0) + 1);
    return LARCH_SUCCESS;
}

START_TEST(an_inout_port_is_read_and_written_and_must_be_set) {
    rig *r = open_with_leaf(increment, (larch_port_def[]){{"count", LARCH_INT, LARCH_INOUT}, {0}});
    rig_run(r, "<Leaf count='{n}'/>");
    assert_tick(r, "F");
    assert_contains(r->messages, "no-value");
    ck_assert_int_eq(rig_get(r, "n").type, LARCH_NONE);
    rig_set(r, "n", larch_int_value(4));
    assert_tick(r, "S");
    ck_assert_int_eq(rig_get(r, "n").as.integer, 5);
    rig_close(r);
}
END_TEST

static larch_status is_none_and_zero(larch_call *call) {
    return !larch_has(call, 0) && larch_in_int(call, 0) == 0 ? LARCH_SUCCESS : LARCH_FAILURE;
}

START_TEST(an_optional_input_that_is_none_reads_as_zero) {
    rig *r = open_with_leaf(is_none_and_zero, (larch_port_def[]){{"n", LARCH_INT, .optional = true}, {0}});
    rig_run(r, "<Sequence><Leaf/><Leaf n='{unset}'/><Do code='k := 2.0; k := none'/><Leaf n='{k}'/>"
               "<Inverter><Leaf n='0'/></Inverter></Sequence>");
    assert_tick(r, "S");
    ck_assert_int_eq(r->faults, 0);
    rig_close(r);
}
END_TEST

static larch_status fill(larch_call *call) {
    larch_out_clear(call, 0);
    for (int32_t item = 0; larch_out_append(call, 0, larch_int_value(item));) item++;
    return LARCH_SUCCESS;
}

START_TEST(appending_stops_with_a_fault_at_the_capacity) {
    rig *r = open_with_leaf(fill, (larch_port_def[]){{"all", LARCH_INT, LARCH_OUT, .list = true, .capacity = 3}, {0}});
    rig_run(r, "<Sequence><Leaf all='{k}'/><Test if='count(k) == 3 && k[2] == 2'/></Sequence>");
    assert_tick(r, "S");
    assert_contains(r->messages, "capacity");
    rig_close(r);
}
END_TEST

static larch_status misuse_ports(larch_call *call) {
    ck_assert_int_eq(larch_in_int(call, -1), 0);
    ck_assert_int_eq(larch_in_int(call, 2), 0);
    ck_assert_int_eq(larch_in_int(call, OUT), 0);
    ck_assert_str_eq(larch_in_string(call, IN), "");
    larch_out_int(call, IN, 1);
    larch_out_float(call, OUT, 1);
    ck_assert(!larch_out(call, OUT, larch_bool_value(true)));
    ck_assert_ptr_null(larch_port_type(call, 2));
    return LARCH_SUCCESS;
}

START_TEST(a_misused_port_is_a_fault_and_changes_nothing) {
    rig *r = open_with_copy(misuse_ports, (larch_port_def){.type = LARCH_INT});
    rig_run(r, "<Leaf in='7' out='{k}'/>");
    rig_tick(r);
    ck_assert_uint_eq(larch_world_fault_count(r->world), 7);
    assert_contains(r->messages, "tree.xml:2:1: callback");
    ck_assert_int_eq(rig_get(r, "k").type, LARCH_NONE);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, a_value_passes_from_a_literal_through_keys_and_into_an_unconnected_output, types);
    tcase_add_test(tests, a_record_is_laid_out_like_the_struct);
    add_table_test(tests, an_input_may_be_a_default_a_key_or_an_expression, inputs);
    tcase_add_test(tests, an_untyped_port_takes_the_type_of_its_key);
    tcase_add_test(tests, an_inout_port_is_read_and_written_and_must_be_set);
    tcase_add_test(tests, an_optional_input_that_is_none_reads_as_zero);
    tcase_add_test(tests, appending_stops_with_a_fault_at_the_capacity);
    tcase_add_test(tests, a_misused_port_is_a_fault_and_changes_nothing);
}
