/* A program as text, for people. */
#include "base/number.h"
#include "larch/load.h"
#include "model/findings.h"
#include "runtime/program.h"

#include <stdlib.h>

typedef struct dumper {
    const larch_program *program;
    larch_write_fn *write;
    void *context;
    const column **by_offset;
    const constant_info **constants; /* by offset / 8 */
} dumper;

PRINTF_LIKE(2, 3) static void print(const dumper *d, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = larch_work_vformat(format, arguments);
    va_end(arguments);
    d->write(d->context, text, strlen(text));
}

static const char *node_name(const dumper *d, uint32_t index) {
    const node_info *node = &d->program->nodes[index];
    return larch_work_format("%s@%u", larch_excerpt(*node->label ? node->label : node->type), node->at.line);
}

static const char *column_name(const dumper *d, const column *c) {
    static const char *const suffixes[COLUMN_LEAF + 1] = {
        [COLUMN_PRESENT] = "?", [COLUMN_WRITTEN] = ".written", [COLUMN_VERSION] = ".version"};
    return larch_work_format("%s%s%s%s", c->node == NO_NODE ? "" : node_name(d, c->node), c->node == NO_NODE ? "" : ".",
                             larch_excerpt(c->name), suffixes[c->role] ? suffixes[c->role] : "");
}

static int by_offset(const void *left, const void *right) {
    return (*(const column *const *)left)->offset < (*(const column *const *)right)->offset ? -1 : 1;
}

static const char *block_operand(const dumper *d, uint32_t offset) {
    size_t low = 0, high = d->program->column_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (d->by_offset[middle]->offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) return "always";
    const column *c = d->by_offset[low - 1];
    return c->offset == offset ? column_name(d, c) : larch_work_format("%s+%u", column_name(d, c), offset - c->offset);
}

static const char *number(number_text digits) {
    return larch_work_format("%s", digits.text);
}

static const char *format_value(const dumper *d, const larch_type_info *type, const unsigned char *bytes);

static const char *format_parts(const dumper *d, const larch_type_info *type, const unsigned char *bytes) {
    enum { MOST_SHOWN = 8 };
    uint32_t count = type->item ? *(const uint32_t *)(const void *)bytes : type->count;
    const char *text = "";
    for (size_t i = 0; i < count && i <= MOST_SHOWN; i++) {
        const char *part = i == MOST_SHOWN ? "..."
                           : type->item    ? format_value(d, type->item, bytes + LIST_HEADER + i * type->item->size)
                                           : format_value(d, type->members[i].type, bytes + type->members[i].value);
        text = larch_work_format("%s%s%s", text, i ? ", " : "", part);
    }
    return larch_work_format(type->item ? "[%s]" : "(%s)", text);
}

static const char *format_value(const dumper *d, const larch_type_info *type, const unsigned char *bytes) {
    const void *at = bytes;
    for (uint32_t i = 0; type->type == LARCH_ENUM && i < type->count; i++)
        if (type->members[i].value == *(const int32_t *)at) return type->members[i].name;
    switch (type->type) {
    case LARCH_BOOL: return *bytes ? "true" : "false";
    case LARCH_ENUM:
    case LARCH_INT: return larch_work_format("%d", *(const int32_t *)at);
    case LARCH_STRING: return larch_work_format("'%s'", larch_excerpt(d->program->texts[*(const uint32_t *)at]));
    case LARCH_FLOAT:
        return number(type->size == sizeof(float) ? larch_format_float(*(const float *)at)
                                                  : larch_format_double(*(const double *)at));
    case LARCH_VECTOR:
    case LARCH_RECORD:
    case LARCH_LIST: return format_parts(d, type, bytes);
    default: return larch_work_format("%llu", (unsigned long long)*(const uint64_t *)at);
    }
}

static const char *constant(const dumper *d, uint32_t offset) {
    const constant_info *info = d->constants[offset / 8];
    const char *whole = format_value(d, info->type, d->program->constants + info->offset);
    return info->offset == offset ? whole : larch_work_format("%s+%u", whole, offset - info->offset);
}

static const char *operand(const dumper *d, uint32_t which) {
    uint32_t offset = operand_offset(which);
    if (operand_space(which) == LARCH_BLOCK_SPACE_) return block_operand(d, offset);
    return is_constant_operand(which) ? constant(d, offset) : larch_work_format("r%u", offset / 8);
}

static const char *call(const dumper *d, const call_site *site) {
    char *text = NULL;
    for (uint32_t i = 0; i < site->head.port_count; i++) {
        const char *port = larch_work_format("%s%s%s", i ? ", " : "", site->head.ports[i].writes ? "-> " : "",
                                             operand(d, site->head.ports[i].value));
        memcpy(arraddnptr(text, strlen(port)), port, strlen(port));
    }
    arrput(text, 0);
    return larch_work_format("%s@%u(%s)", site->name, d->program->nodes[site->node].at.line, text);
}

static const char *point_name(const dumper *d, const op *o, uint32_t index) {
    const point *place = &d->program->plain.points[o->d + index];
    return larch_work_format("%s.%s", node_name(d, place->node), place->name);
}

static const char *float_of(uint32_t bits) {
    float bound;
    memcpy(&bound, &bits, sizeof bound);
    return number(larch_format_float(bound));
}

static const char *argument(const dumper *d, char kind, uint32_t given) {
    if (names_a_value(kind)) return operand(d, given);
    switch (kind) {
    case 's': return call(d, &d->program->sites[given]);
    case 'e':
        return larch_work_format("line %u: %s", d->program->faults[given].at.line,
                                 larch_excerpt(d->program->faults[given].message));
    default: return larch_work_format("%d", (int32_t)given);
    }
}

static const char *arguments_of(const dumper *d, const op *o) {
    switch (o->code) {
    case OP_DONE: return larch_status_name((larch_status)o->a);
    case OP_ACTION: return argument(d, 's', o->c);
    case OP_REST: return point_name(d, o, o->b);
    case OP_IF_AT:
    case OP_LEAVE:
        return larch_work_format("%s%s%s%s", o->flags & OP_FINISHED ? "finished " : "", point_name(d, o, o->b),
                                 o->c ? " to " : "", o->c ? point_name(d, o, o->b + o->c) : "");
    case OP_IF_INT_IN:
        return larch_work_format("%d <= %s <= %d", (int32_t)o->b, operand(d, o->a), (int32_t)(o->b + o->c));
    case OP_IF_FLOAT_IN: return larch_work_format("%s <= %s <= %s", float_of(o->b), operand(d, o->a), float_of(o->c));
    default: break;
    }
    const char *letters = larch_op_info[o->code].signature, *text = "";
    const uint32_t given[] = {o->a, o->b, o->c, o->d};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        bool implied =
            letters[i] == '-' || (i == 3 && names_a_value(letters[i])) ||
            (i == 2 && names_a_value(letters[i]) && o->b == o->c && strstr(larch_op_info[o->code].name, "_TO_"));
        if (!implied) text = larch_work_format("%s%s%s", text, *text ? ", " : "", argument(d, letters[i], given[i]));
    }
    return text;
}

static void label_entries(const dumper *d, uint32_t pc, signature_table table, const char *verb) {
    for (const signature *row = table.rows; row < table.rows + table.count; row++)
        for (uint32_t i = 0; i < row->entry_count; i++)
            if (row->entries[i].start == pc) print(d, "%s %s:\n", verb, row->name);
}

static void dump_op(const dumper *d, uint32_t pc) {
    const op *o = &d->program->plain.ops[pc];
    const op_info *info = &larch_op_info[o->code];
    if (pc == d->program->plain.tick_entry) print(d, "tick:\n");
    label_entries(d, pc, d->program->events, "on");
    label_entries(d, pc, d->program->questions, "answer");
    if (pc == d->program->plain.halt_entry) print(d, "halt:\n");
    print(d, "%6u  %-17s %s", pc, info->name, arguments_of(d, o));
    if (o->code == OP_ACTION)
        print(d, "  success %u, failure %u, running %u", o->next, o->alt, o->other);
    else if (info->exits > 1)
        print(d, "  then %u, else %u", o->next, o->alt);
    else if (info->exits && o->next != pc + 1)
        print(d, "  then %u", o->next);
    if (info->exits == 3 && o->code != OP_ACTION && o->d != ALWAYS_PLANE) print(d, ", if none %u", o->other);
    print(d, "\n");
}

static void dump(void *job) {
    dumper *d = job;
    const larch_program *program = d->program;
    d->by_offset = WORK_ARRAY(const column *, program->column_count);
    for (uint32_t i = 0; i < program->column_count; i++) d->by_offset[i] = &program->columns[i];
    qsort(d->by_offset, program->column_count, sizeof(const column *), by_offset);
    d->constants = WORK_ARRAY(const constant_info *, program->constant_size / 8);
    const constant_info *covering = program->constant_infos, *end = covering + program->constant_count;
    for (uint32_t i = 0; i < program->constant_size / 8; i++) {
        if (covering + 1 < end && covering[1].offset == i * 8) covering++;
        d->constants[i] = covering;
    }

    const larch_program_info *info = &program->info;
    print(d, "program %s: %u nodes, %u operations, %u bytes a unit\n", info->name, info->node_count,
          program->plain.op_count, info->bytes_per_unit);
    print(d, "path: %s%s\n", info->ordered_by ? "ordered, because of " : "wide",
          info->ordered_by ? info->ordered_by : "");
    print(d, "\ncolumns (name? is whether the key has a value; Node@line is a node's):\n");
    for (uint32_t i = 0; i < program->column_count; i++) {
        const column *c = d->by_offset[i];
        print(d, "  %-36s %-14s %s\n", column_name(d, c), c->type ? c->type->name : "",
              c->size ? larch_work_format("%u byte%s", c->size, c->size == 1 ? "" : "s") : "1 bit");
    }
    print(d, "\n");
    for (uint32_t pc = 0; pc < program->plain.op_count; pc++) dump_op(d, pc);
}

bool larch_dump_program(const larch_program *program, larch_write_fn *write, void *context) {
    return larch_work_run(&program->memory.allocator, dump, &(dumper){program->base, write, context});
}
