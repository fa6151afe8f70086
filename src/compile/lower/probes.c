/* What nodes show of their reasons, for a recording. A probe is an operation of the traced listing only. */
#include "compile/lower/values.h"

static uint32_t add_probe(compiler *c, probe made) {
    made.node = c->out->here.node;
    made.text = larch_keep_text(c, made.text);
    if (!made.hook) made.hook = "";
    arrput(c->out->probes, made);
    return (uint32_t)arrlenu(c->out->probes) - 1;
}

void larch_show_as(compiler *c, probe_kind kind, const char *text, value shown) {
    if (!c->traced || !shown.type || shown.known || shown.type == &larch_none_type) return;
    /* A mark only points at a large value, and a list or a record in a script may have changed by the end of the run.
     */
    if (kind == PROBE_VALUE && (shown.type->type == LARCH_LIST || shown.type->type == LARCH_RECORD)) return;
    probe made = {kind, .text = text, .type = shown.type, .value = shown.operand, .present = shown.present};
    larch_emit(c, (op){OP_MARK, .a = add_probe(c, made), .b = MARK_VALUE});
}

void larch_show_operand(compiler *c, const expression *code, value shown) {
    if (!c->traced) return;
    /* A subtree's literal is a constant here, but not to whoever reads the script. */
    if (shown.known && shown.key) shown = (value){.type = shown.type, .operand = larch_operand_of(c, shown)};
    if (!shown.known && shown.type) larch_show(c, larch_expression_text(code), shown);
}

void larch_remark(compiler *c, const char *clause) {
    if (c->traced)
        larch_emit(c, (op){OP_MARK, .a = add_probe(c, (probe){PROBE_REMARK, .text = clause}), .b = MARK_REMARK});
}

verdict_labels larch_open_verdict(compiler *c, label yes, label no) {
    if (!c->traced && !c->analysed) return (verdict_labels){yes, no, yes, no};
    return (verdict_labels){larch_new_label(c), larch_new_label(c), yes, no};
}

void larch_close_verdict(compiler *c, verdict_labels verdict, probe_kind kind, const expression *code,
                         const char *hook_name) {
    if (!c->traced && !c->analysed) return;
    label after = larch_new_label(c);
    op note = {OP_JUMP};
    if (c->traced)
        note = (op){OP_MARK, .a = add_probe(c, (probe){kind, .text = larch_expression_text(code), .hook = hook_name})};
    larch_place_label(c, verdict.holds);
    note.b = MARK_TRUE;
    note.next = verdict.yes == NEXT ? after : verdict.yes;
    larch_emit(c, note);
    larch_place_label(c, verdict.fails);
    note.b = MARK_FALSE;
    note.next = verdict.no == NEXT ? after : verdict.no;
    larch_emit(c, note);
    larch_place_label(c, after);
}
