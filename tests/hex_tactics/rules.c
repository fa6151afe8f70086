/* Walking, fighting, the combat cache and legal orders. */
#include "hex_tactics/orders.h"
#include "stage.h"

static outcome fight_in_place(int attacker, int target, int weapon_index) {
    matchup m = matchup_of(&position, (strike){attacker, target, weapon_index, position.troops[attacker].at});
    return fight(&rules, &m);
}

static int count_reach(int id) {
    reach walk;
    find_reach(&position, id, &walk);
    return walk.count;
}

START_TEST(the_fastest_troop_fills_the_largest_reach) {
    stage(11, 11);
    rules.kinds[LANCER].moves = MOST_MOVES;
    ck_assert_int_eq(count_reach(place(WEST, LANCER, 5, 5)), 91);
}
END_TEST

START_TEST(terrain_and_enemies_shorten_a_walk_but_friends_do_not) {
    stage(6, 1);
    int walker = place(WEST, SWORDSMAN, 0, 0), other = place(WEST, DUMMY, 2, 0);
    ck_assert_int_eq(count_reach(walker), 4);
    lay(HILL, 1, 0);
    ck_assert_int_eq(count_reach(walker), 3);
    position.troops[other].side = EAST;
    ck_assert_int_eq(count_reach(walker), 2);
}
END_TEST

START_TEST(blows_alternate_and_the_dead_do_not_answer) {
    stage(2, 1);
    outcome o = fight_in_place(place(WEST, SWORDSMAN, 0, 0), place_wounded(EAST, SWORDSMAN, 1, 0, 10), 0);
    ck_assert_int_eq(o.dealt, 10);
    ck_assert_int_eq(o.taken, 8);
}
END_TEST

START_TEST(cover_takes_its_share_of_each_blow) {
    stage(2, 1);
    lay(HILL, 1, 0);
    int west = place(WEST, SWORDSMAN, 0, 0), east = place(EAST, SWORDSMAN, 1, 0);
    ck_assert_int_eq(fight_in_place(west, east, 0).dealt, 8);
    ck_assert_int_eq(fight_in_place(west, east, 0).taken, 16);
}
END_TEST

START_TEST(the_answer_has_the_highest_damage_times_defence_weight) {
    stage(2, 1);
    int west = place(WEST, SWORDSMAN, 0, 0), east = place(EAST, LANCER, 1, 0);
    ck_assert_int_eq(fight_in_place(west, east, 0).answer, 1); /* 40 * 0.4 beats 8 * 1 */
    rules.kinds[LANCER].weapons[1].defence_weight = 0.1F;
    ck_assert_int_eq(fight_in_place(west, east, 0).answer, 0);
}
END_TEST

START_TEST(only_a_weapon_in_range_answers) {
    stage(5, 1);
    int bowman = place(WEST, ARCHER, 2, 0), swordsman = place(EAST, SWORDSMAN, 0, 0),
        archer = place(EAST, ARCHER, 4, 0);
    ck_assert_int_eq(fight_in_place(bowman, swordsman, 1).answer, NO_WEAPON);
    ck_assert_int_eq(fight_in_place(bowman, archer, 1).answer, 1);
}
END_TEST

START_TEST(a_weapon_of_attack_weight_0_still_answers) {
    stage(2, 1);
    int west = place(WEST, SWORDSMAN, 0, 0), east = place(EAST, PIKEMAN, 1, 0);
    ck_assert_int_eq(fight_in_place(west, east, 0).taken, 20);
}
END_TEST

START_TEST(frost_halves_damage_until_the_victims_turn_ends) {
    stage(3, 1);
    int mage = place(WEST, FROST_MAGE, 0, 0), friend = place(WEST, DUMMY, 1, 0), victim = place(EAST, SWORDSMAN, 2, 0);
    ck_assert(order_strike(&position, WEST, (strike){mage, victim, 0, {0, 0}}, NULL));
    end_turn(&position, WEST);
    ck_assert_int_eq(fight_in_place(victim, friend, 0).dealt, 8);
    end_turn(&position, EAST);
    ck_assert_int_eq(fight_in_place(victim, friend, 0).dealt, 16);
}
END_TEST

START_TEST(a_village_heals_up_to_full_health) {
    stage(2, 1);
    lay(VILLAGE, 0, 0);
    int id = place_wounded(WEST, SWORDSMAN, 0, 0, 25);
    begin_turn(&position, WEST);
    ck_assert_int_eq(position.troops[id].hp, 30);
    begin_turn(&position, WEST);
    ck_assert_int_eq(position.troops[id].hp, 32);
}
END_TEST

START_TEST(orders_that_break_the_rules_are_refused) {
    stage(6, 1);
    int pikeman = place(WEST, PIKEMAN, 0, 0), friend = place(WEST, DUMMY, 1, 0), foe = place(EAST, DUMMY, 3, 0);
    const strike refused[] = {
        {pikeman, foe, 0, {2, 0}},    /* attack weight 0 */
        {pikeman, foe, 2, {2, 0}},    /* no such weapon */
        {pikeman, foe, 1, {0, 0}},    /* out of range */
        {pikeman, foe, 1, {4, 0}},    /* out of reach */
        {pikeman, friend, 1, {0, 0}}, /* its own side */
        {pikeman, 99, 1, {2, 0}},     {-5, foe, 1, {2, 0}},
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        ck_assert_msg(!order_strike(&position, WEST, refused[i], NULL), "strike %zu", i);
    ck_assert(!order_move(&position, WEST, pikeman, (hex){1, 0}, NULL));
    ck_assert(!order_move(&position, EAST, pikeman, (hex){2, 0}, NULL));
    ck_assert(order_strike(&position, WEST, (strike){pikeman, foe, 1, {2, 0}}, NULL));
    ck_assert(!order_move(&position, WEST, pikeman, (hex){0, 0}, NULL));
}
END_TEST

START_TEST(the_cache_agrees_with_a_fresh_fight_whatever_changed) {
    static combat_cache cache;
    stage(1, 1);
    random_stream dice = random_start(1, 0);
    matchup m = {{ROGUE, 16}, {SWORDSMAN, 16}, .distance = 1};
    const struct {
        int32_t *field, one, other;
    } changes[] = {
        {&m.attacker.kind, ROGUE, LANCER},
        {&m.attacker.hp, 3, 16},
        {&m.attacker.cover, 0, 50},
        {&m.attacker.slowed, 0, 1},
        {&m.defender.kind, ARCHER, SWORDSMAN},
        {&m.defender.hp, 3, 16},
        {&m.defender.cover, 0, 50},
        {&m.defender.slowed, 0, 1},
        {&m.weapon, 0, 1},
        {&m.distance, 1, 2},
        {&m.flanked, 0, 1},
    };
    for (int i = 0; i < 5000; i++) {
        uint32_t which = random_draw(&dice, sizeof changes / sizeof *changes);
        *changes[which].field = random_draw(&dice, 2) ? changes[which].one : changes[which].other;
        outcome cached = cached_fight(&cache, &rules, &m), fresh = fight(&rules, &m);
        ck_assert_mem_eq(&cached, &fresh, sizeof fresh);
    }
    ck_assert_uint_gt(cache.hits, 2000);
    ck_assert_uint_gt(cache.misses, COMBAT_CACHE_SIZE); /* so entries were replaced */
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_fastest_troop_fills_the_largest_reach);
    tcase_add_test(tests, terrain_and_enemies_shorten_a_walk_but_friends_do_not);
    tcase_add_test(tests, blows_alternate_and_the_dead_do_not_answer);
    tcase_add_test(tests, cover_takes_its_share_of_each_blow);
    tcase_add_test(tests, the_answer_has_the_highest_damage_times_defence_weight);
    tcase_add_test(tests, only_a_weapon_in_range_answers);
    tcase_add_test(tests, a_weapon_of_attack_weight_0_still_answers);
    tcase_add_test(tests, frost_halves_damage_until_the_victims_turn_ends);
    tcase_add_test(tests, a_village_heals_up_to_full_health);
    tcase_add_test(tests, orders_that_break_the_rules_are_refused);
    tcase_add_test(tests, the_cache_agrees_with_a_fresh_fight_whatever_changed);
}
