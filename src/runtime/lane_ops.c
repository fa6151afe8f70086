/* The operations that either path does one unit at a time. ops.h says what each one means. */
#include "base/maths.h"
#include "base/number.h"
#include "runtime/machine.h"

#define A(type) VALUE(type, o->a, m->call.lane)
#define B(type) VALUE(type, o->b, m->call.lane)
#define C(type) VALUE(type, o->c, m->call.lane)

/* ---- Control ---- */

bool larch_op_routine(machine *m, const op *o) {
    return larch_run_routine(m, o->a) != LARCH_RUNNING;
}

bool larch_op_spend_step(machine *m, const op *o) {
    (void)o;
    uint32_t *steps = &m->steps[m->call.lane];
    if (*steps >= m->binding->program->loop_steps) return false;
    ++*steps;
    m->burnt = 0;
    return true;
}

bool larch_op_function(machine *m, const op *o) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    site->function(&m->call);
    return true;
}

bool larch_op_can_start(machine *m, const op *o) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    m->call.starting = larch_lane_bit(&m->call);
    return site->can_start(&m->call);
}

bool larch_op_wake(machine *m, const op *o) {
    (void)o;
    larch_wake(m->call.world, larch_self(&m->call));
    return true;
}

bool larch_op_steer(machine *m, const op *o) {
    const call_site *site = &m->sites[o->c];
    bool starting = A(int32_t) == STEER_STARTING;
    m->call.site_ = &site->head;
    m->call.starting = (larch_lanes)starting << m->call.lane;
    int32_t code = site->steer(&m->call, starting ? STEER_RESUMING : A(int32_t), (larch_status)B(int32_t)).code;
    B(int32_t) = code;
    bool valid = (uint32_t)code < LARCH_FIRST_CHILD_MOVE_ + 2 * site->head.child_count;
    if (!valid && site->halt) { /* it has not finished, and will not be called again */
        m->call.starting = 0;
        site->halt(&m->call);
    }
    if (!valid || (code < LARCH_FIRST_CHILD_MOVE_ && code != LARCH_RUNNING)) clear_state(m, site);
    return valid;
}

/* ---- Parts of values ---- */

bool larch_op_copy(machine *m, const op *o) {
    memmove(value_at(m, o->a, m->call.lane, o->c), value_at(m, o->b, m->call.lane, o->d), o->size);
    return true;
}

bool larch_op_if_byte(machine *m, const op *o) {
    return A(uint8_t) != 0;
}

/* ---- Numbers ---- */

static bool store_int(machine *m, const op *o, int64_t number) {
    if (number < INT32_MIN || number > INT32_MAX) return false;
    A(int32_t) = (int32_t)number;
    return true;
}

bool larch_op_int_add(machine *m, const op *o) {
    return store_int(m, o, (int64_t)B(int32_t) + C(int32_t));
}

bool larch_op_int_subtract(machine *m, const op *o) {
    return store_int(m, o, (int64_t)B(int32_t) - C(int32_t));
}

static bool to_whole(double number, int64_t *whole) {
    if (!(fabs(number) < 0x1p63)) return false;
    *whole = (int64_t)number;
    return (double)*whole == number;
}

bool larch_op_double_to_int(machine *m, const op *o) {
    int64_t whole;
    return to_whole(B(double), &whole) && store_int(m, o, whole);
}

#define EXACT_OP(function, formula)                     \
    bool larch_op_##function(machine *m, const op *o) { \
        A(double) = formula;                            \
        return true;                                    \
    }

/* IEEE 754 fixes every bit of these results, so the platform's own functions are deterministic. */
EXACT_OP(remainder, fmod(B(double), C(double)))
EXACT_OP(floor, floor(B(double)))
EXACT_OP(ceil, ceil(B(double)))
EXACT_OP(round, round(B(double)))

EXACT_OP(math, larch_calculate((math_function)o->d, B(double), C(double)))

#define BIT_OP(function, formula)                                               \
    bool larch_op_##function(machine *m, const op *o) {                         \
        int64_t x, y;                                                           \
        if (!to_whole(B(double), &x) || !to_whole(C(double), &y)) return false; \
        A(double) = (double)(formula);                                          \
        return true;                                                            \
    }

BIT_OP(bit_and, (x & y))
BIT_OP(bit_or, x | y)
BIT_OP(bit_xor, x ^ y)

bool larch_op_bit_not(machine *m, const op *o) {
    int64_t whole;
    if (!to_whole(trunc(B(double)), &whole)) return false;
    A(double) = (double)~whole;
    return true;
}

bool larch_op_normalize(machine *m, const op *o) {
    larch_vector v = B(larch_vector);
    double x = v.x, y = v.y, z = v.z, length = sqrt(x * x + y * y + z * z);
    A(larch_vector) = length == 0 ? v : make_vector((float)(x / length), (float)(y / length), (float)(z / length));
    return true;
}

/* ---- Time and chance ---- */

bool larch_op_now(machine *m, const op *o) {
    A(double) = (double)m->call.world->now / 1000;
    return true;
}

bool larch_op_deadline(machine *m, const op *o) {
    if (!(B(double) >= 0)) return false;
    A(larch_time) = later_by(m->call.world->now, microseconds_in(B(double)));
    return true;
}

bool larch_op_time_left(machine *m, const op *o) {
    larch_time now = m->call.world->now, deadline = B(larch_time);
    A(double) = deadline > now ? (double)(deadline - now) / 1000 : 0;
    return true;
}

bool larch_op_random(machine *m, const op *o) {
    A(float) = larch_random_float(&m->call);
    return true;
}

bool larch_op_random_int(machine *m, const op *o) {
    int64_t low = B(int32_t), count = C(int32_t) - low + 1;
    if (count <= 0) return false;
    return store_int(m, o, low + (count > UINT32_MAX ? next_random(m) : larch_random_below(&m->call, (uint32_t)count)));
}

/* ---- Strings ---- */

static const char *text_of(const machine *m, larch_string string) {
    return larch_pool_text(&m->call.world->strings, string);
}

bool larch_op_if_text_less(machine *m, const op *o) {
    return strcmp(text_of(m, A(larch_string)), text_of(m, B(larch_string))) < 0;
}

bool larch_op_text_to_double(machine *m, const op *o) {
    double number;
    A(double) = larch_parse_number(text_of(m, B(larch_string)), &number) ? number : NAN;
    return true;
}

static bool build_string(machine *m, const op *o, const char *head, const char *tail) {
    larch_world *world = m->call.world;
    return larch_pool_intern(&world->strings, m->ticking ? NULL : &world->def.allocator, head, tail, &A(larch_string));
}

bool larch_op_double_to_text(machine *m, const op *o) {
    number_text digits = o->c ? larch_format_float((float)B(double)) : larch_format_double(B(double));
    return build_string(m, o, digits.text, "");
}

bool larch_op_join(machine *m, const op *o) {
    return build_string(m, o, text_of(m, B(larch_string)), text_of(m, C(larch_string)));
}

/* ---- Lists ---- */

typedef struct list_view {
    uint32_t *stored_count, count;
    unsigned char *items;
} list_view;

static list_view list_at(const machine *m, const op *o, uint32_t operand, uint32_t capacity) {
    void *list = value_at(m, operand, m->call.lane, (size_t)list_size(capacity, o->size));
    return (list_view){list, list_count(list, capacity), (unsigned char *)list + LIST_HEADER};
}

static void *item_at(const machine *m, const op *o, uint32_t operand) {
    return value_at(m, operand, m->call.lane, o->size);
}

bool larch_op_list_item(machine *m, const op *o) {
    list_view list = list_at(m, o, o->b, o->d);
    size_t index = C(uint32_t);
    if (index >= list.count) return false;
    memmove(item_at(m, o, o->a), list.items + index * o->size, o->size);
    return true;
}

bool larch_op_list_set(machine *m, const op *o) {
    list_view list = list_at(m, o, o->a, o->d);
    size_t index = B(uint32_t);
    if (index >= list.count) return false;
    memmove(list.items + index * o->size, item_at(m, o, o->c), o->size);
    return true;
}

bool larch_op_list_push(machine *m, const op *o) {
    list_view list = list_at(m, o, o->a, o->d);
    if (list.count == o->d) return false;
    memmove(list.items + (size_t)list.count * o->size, item_at(m, o, o->b), o->size);
    *list.stored_count = list.count + 1;
    return true;
}

bool larch_op_list_remove(machine *m, const op *o) {
    list_view list = list_at(m, o, o->a, o->d);
    size_t index = B(uint32_t);
    if (index >= list.count) return false;
    memmove(list.items + index * o->size, list.items + (index + 1) * o->size, (list.count - 1 - index) * o->size);
    *list.stored_count = list.count - 1;
    return true;
}

bool larch_op_list_copy(machine *m, const op *o) {
    list_view target = list_at(m, o, o->a, o->d), source = list_at(m, o, o->b, o->c);
    if (source.count > o->d) return false;
    memmove(target.stored_count, source.stored_count, LIST_HEADER + (size_t)source.count * o->size);
    return true;
}

static bool same_item(const op *o, const void *item, const void *wanted) {
    if (!o->c) return memcmp(item, wanted, o->size) == 0;
    for (size_t i = 0; i < o->size / sizeof(float); i++)
        if (!floats_near(((const float *)item)[i], ((const float *)wanted)[i])) return false;
    return true;
}

bool larch_op_if_list_has(machine *m, const op *o) {
    list_view list = list_at(m, o, o->a, o->d);
    for (size_t i = 0; i < list.count; i++)
        if (same_item(o, list.items + i * o->size, item_at(m, o, o->b))) return true;
    return false;
}
