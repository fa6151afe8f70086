/* Which plans the search lists, and what that costs. */
#include "stage.h"

#include <limits.h>
#include <string.h>

enum { MOST_PLANS = 10000 };

static plan_search search;
static plan plans[MOST_PLANS];
static int plan_count;

/* Fills `plans`, and gives the number of slices that it took. */
static int list_plans_in_slices(int work_per_slice) {
    int slices = 0;
    plan_count = 0;
    for (start_search(&search, &position, WEST, staged_taste); !search_is_done(&search); slices++) {
        int work = work_per_slice, before = plan_count;
        for (const plan *p; plan_count < MOST_PLANS && (p = next_plan(&search, &work));) plans[plan_count++] = *p;
        ck_assert_int_lt(plan_count, MOST_PLANS);
        ck_assert_int_le(plan_count - before, work_per_slice);
    }
    return slices;
}

static void list_plans(void) {
    list_plans_in_slices(INT_MAX);
}

static const plan *plan_of_two(int first, int second) {
    for (const plan *p = plans; p < plans + plan_count; p++)
        if (p->facts.strike_count == 2 && p->strikes[0].attacker == first && p->strikes[1].attacker == second) return p;
    return NULL;
}

static void surround_a_dummy_with(int archers) {
    stage(9, 9);
    place(EAST, DUMMY, 4, 4);
    for (int i = 0; i < archers; i++) place(WEST, ARCHER, 2 + i % 4, i < 4 ? 2 : 6);
}

START_TEST(every_order_of_attackers_is_a_plan_for_each_enemy) {
    surround_a_dummy_with(3);
    list_plans();
    ck_assert_int_eq(plan_count, 3 + 6 + 6);
    place(EAST, DUMMY, 3, 4);
    list_plans();
    ck_assert_int_eq(plan_count, 2 * (3 + 6 + 6));
}
END_TEST

START_TEST(a_plan_has_at_most_six_strikes) {
    surround_a_dummy_with(7);
    list_plans();
    ck_assert_int_eq(plan_count, 7 + 42 + 210 + 840 + 2520 + 5040);
}
END_TEST

START_TEST(a_troop_that_is_too_far_or_has_acted_is_in_no_plan) {
    stage(8, 1);
    place(EAST, DUMMY, 0, 0);
    int id = place(WEST, SWORDSMAN, 5, 0);
    list_plans();
    ck_assert_int_eq(plan_count, 0);
    position.troops[id].at.column = 4;
    list_plans();
    ck_assert_int_eq(plan_count, 1);
    position.troops[id].has_acted = true;
    list_plans();
    ck_assert_int_eq(plan_count, 0);
}
END_TEST

START_TEST(a_hex_that_an_earlier_strike_took_is_not_free) {
    stage(4, 1);
    place(EAST, DUMMY, 0, 0);
    place(WEST, SWORDSMAN, 2, 0);
    place(WEST, SWORDSMAN, 3, 0);
    list_plans();
    ck_assert_int_eq(plan_count, 2); /* each alone */
}
END_TEST

START_TEST(a_hex_is_free_once_its_troop_has_left) {
    stage(4, 1);
    place(EAST, DUMMY, 0, 0);
    int archer = place(WEST, ARCHER, 1, 0), swordsman = place(WEST, SWORDSMAN, 3, 0);
    list_plans();
    ck_assert_ptr_nonnull(plan_of_two(archer, swordsman));
    ck_assert_ptr_null(plan_of_two(swordsman, archer));
}
END_TEST

START_TEST(an_attacker_takes_the_hex_with_cover) {
    stage(3, 3);
    lay(HILL, 1, 2);
    place(EAST, SWORDSMAN, 1, 1);
    place(WEST, SWORDSMAN, 0, 1);
    list_plans();
    ck_assert(same_hex(plans[0].strikes[0].from, (hex){1, 2}));
}
END_TEST

START_TEST(an_attacker_takes_its_best_weapon_in_range) {
    stage(3, 1);
    place(EAST, DUMMY, 0, 0);
    place(WEST, ARCHER, 1, 0);
    list_plans();
    ck_assert_int_eq(plans[0].strikes[0].weapon, 1);
    lay(WALL, 2, 0);
    list_plans();
    ck_assert_int_eq(plans[0].strikes[0].weapon, 0);
}
END_TEST

START_TEST(attack_weight_0_forbids_the_stronger_weapon) {
    stage(2, 1);
    place(EAST, DUMMY, 0, 0);
    place(WEST, PIKEMAN, 1, 0);
    list_plans();
    ck_assert_int_eq(plans[0].strikes[0].weapon, 1);
    rules.kinds[PIKEMAN].weapons[0].attack_weight = 0.01F;
    list_plans();
    ck_assert_int_eq(plans[0].strikes[0].weapon, 0);
}
END_TEST

START_TEST(a_strike_is_judged_against_the_damage_already_done) {
    stage(4, 1);
    place_wounded(EAST, PIKEMAN, 0, 0, 20);
    int archer = place(WEST, ARCHER, 2, 0), swordsman = place(WEST, SWORDSMAN, 3, 0);
    list_plans();
    /* After the arrows, the first blow of the sword kills, so the pike never answers. */
    ck_assert(plan_of_two(archer, swordsman)->facts.kills);
    ck_assert_float_eq(plan_of_two(archer, swordsman)->facts.own_harm, 0);
    ck_assert_float_eq(plan_of_two(swordsman, archer)->facts.own_harm, 10);
}
END_TEST

START_TEST(a_rogue_goes_behind_the_target_of_an_earlier_strike) {
    stage(5, 5);
    hex centre = position.troops[place(EAST, DUMMY, 2, 2)].at;
    int swordsman = place(WEST, SWORDSMAN, 2, 0), rogue = place(WEST, ROGUE, 1, 4);
    list_plans();
    const plan *p = plan_of_two(swordsman, rogue);
    ck_assert(same_hex(p->strikes[1].from, hex_opposite(p->strikes[0].from, centre)));
    ck_assert_float_eq(p->facts.harm, 16 + 2 * 6);
}
END_TEST

START_TEST(a_plan_ends_with_the_kill) {
    surround_a_dummy_with(3);
    position.troops[0].hp = 13;
    list_plans();
    ck_assert_int_eq(plan_count, 3 + 6);
}
END_TEST

START_TEST(earlier_strikes_are_not_fought_again) {
    surround_a_dummy_with(4);
    for (int id = 1; id <= 4; id++) position.troops[id].at = hex_neighbour(position.troops[0].at, id);
    rules.kinds[ARCHER].moves = 0; /* so that each has one strike to consider */
    search.cache = (combat_cache){.hits = 0};
    list_plans();
    ck_assert_int_eq(plan_count, 64);
    ck_assert_uint_eq(search.cache.hits + search.cache.misses, 64);
    ck_assert_uint_eq(search.cache.misses, 8); /* four degrees of wounds, flanked or not */
}
END_TEST

START_TEST(the_budget_changes_the_pace_but_not_the_plans) {
    static plan at_once[64];
    surround_a_dummy_with(4);
    list_plans();
    memcpy(at_once, plans, sizeof at_once);
    ck_assert_int_eq(list_plans_in_slices(5), 13);
    ck_assert_int_eq(plan_count, 64);
    for (int i = 0; i < 64; i++) ck_assert_mem_eq(plans[i].strikes, at_once[i].strikes, sizeof plans[i].strikes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_order_of_attackers_is_a_plan_for_each_enemy);
    tcase_add_test(tests, a_plan_has_at_most_six_strikes);
    tcase_add_test(tests, a_troop_that_is_too_far_or_has_acted_is_in_no_plan);
    tcase_add_test(tests, a_hex_that_an_earlier_strike_took_is_not_free);
    tcase_add_test(tests, a_hex_is_free_once_its_troop_has_left);
    tcase_add_test(tests, an_attacker_takes_the_hex_with_cover);
    tcase_add_test(tests, an_attacker_takes_its_best_weapon_in_range);
    tcase_add_test(tests, attack_weight_0_forbids_the_stronger_weapon);
    tcase_add_test(tests, a_strike_is_judged_against_the_damage_already_done);
    tcase_add_test(tests, a_rogue_goes_behind_the_target_of_an_earlier_strike);
    tcase_add_test(tests, a_plan_ends_with_the_kill);
    tcase_add_test(tests, earlier_strikes_are_not_fought_again);
    tcase_add_test(tests, the_budget_changes_the_pace_but_not_the_plans);
}
