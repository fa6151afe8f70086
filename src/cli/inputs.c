#include "cli/inputs.h"

#include "cli/values.h"
#include "formats/json/shape.h"
#include "larch/program.h"

static void add_input(findings *found, larch_world *world, const json *given, const larch_type_info *type,
                      inputs *result) {
    larch_value value;
    if (!value_from_json(found, world, given, type, &value)) return;
    arrput(result->settings, ((larch_setting){larch_key_named(given->name), value}));
    arrput(result->shown, ((named_value){given->name, value_to_json(world, value, type)}));
}

inputs convert_keys(findings *found, larch_world *world, const larch_program *program, const json *values) {
    inputs result = {0};
    for (const json *given = json_first(values); given; given = given->next) {
        const larch_type_info *type = larch_key_type(program, larch_key_named(given->name));
        if (type)
            add_input(found, world, given, type, &result);
        else if (given->kind != JSON_NULL)
            larch_error(found, json_at(given), "unknown-type",
                        "this value does not show the type of '%s'; expected the key to be declared in \"keys\"",
                        larch_excerpt(given->name));
    }
    return result;
}

/* ---- Events and questions ---- */

typedef struct message {
    const larch_program *program;
    const json *name;
    bool is_question;
} message;

static bool expect_declared(findings *found, message about) {
    if ((about.is_question ? larch_describe_question : larch_describe_event)(about.program, about.name->text).declared)
        return true;
    const char *what = about.is_question ? "question" : "event";
    larch_error(found, json_at(about.name), "unknown-message",
                "the brain '%s' knows no %s '%s'; expected it in the \"%ss\" of the brain or the catalog",
                larch_describe(about.program)->brain, what, larch_excerpt(about.name->text), what);
    return false;
}

/* `way` is LARCH_IN for what is told, and LARCH_OUT for what is answered. */
static inputs convert_fields(findings *found, larch_world *world, message about, const json *values,
                             larch_direction way) {
    const char **names = NULL;
    const larch_type_info **types = NULL;
    for (uint32_t i = 0;; i++) {
        larch_field_info field =
            (about.is_question ? larch_question_field : larch_event_field)(about.program, about.name->text, i);
        if (field.name && field.direction != way && field.direction != LARCH_INOUT) continue;
        arrput(names, field.name);
        arrput(types, field.type);
        if (!field.name) break;
    }
    inputs result = {0};
    for (const json *given = json_first(values); given; given = given->next) {
        int index = larch_word_index(names, given->name);
        if (index >= 0)
            add_input(found, world, given, types[index], &result);
        else
            larch_error(found, json_name_at(given), "unknown-member", "'%s' %s no \"%s\"; expected %s",
                        about.name->text, way == LARCH_IN ? "takes" : "answers with", larch_excerpt(given->name),
                        *names ? larch_list_words(names) : "no fields");
    }
    return result;
}

inputs convert_payload(findings *found, larch_world *world, const larch_program *program, const scenario_event *event) {
    message about = {program, event->name, false};
    return expect_declared(found, about) ? convert_fields(found, world, about, event->payload, LARCH_IN) : (inputs){0};
}

inputs convert_given(findings *found, larch_world *world, const larch_program *program,
                     const scenario_question *question) {
    message about = {program, question->kind, true};
    if (!expect_declared(found, about)) return (inputs){0};
    convert_fields(found, world, about, question->answers, LARCH_OUT);
    return convert_fields(found, world, about, question->given, LARCH_IN);
}

/* ---- The whole scenario ---- */

bool check_scenario(const runner *run) {
    const scenario *script = run->def.script;
    findings found = {0};
    check_stand_ins(run->cast, &found);
    convert_keys(&found, run->world, run->program, script->values);
    convert_keys(&found, run->world, run->group_program, script->group_values);
    for (size_t i = 0; i < arrlenu(script->ticks); i++) {
        const scenario_tick *plan = &script->ticks[i];
        const larch_program *program = run->stages[i].program;
        convert_keys(&found, run->world, program, plan->swap_values);
        convert_keys(&found, run->world, run->group_program, plan->group);
        convert_keys(&found, run->world, program, plan->set);
        for (size_t k = 0; k < arrlenu(plan->events); k++)
            convert_payload(&found, run->world, program, &plan->events[k]);
        for (size_t k = 0; k < arrlenu(plan->questions); k++)
            convert_given(&found, run->world, program, &plan->questions[k]);
    }
    larch_findings_report(&found, run->def.report, run->def.context);
    return !found.error_count;
}
