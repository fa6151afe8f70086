/* Active skills and advert rewards. */
#include "stage.h"

static void begin_with_skill(effect skill) {
    prepare();
    begin();
    give_ready_skill(skill);
}

static void begin_with_adverts(int32_t chance, uint64_t seed) {
    only_rank->advert_chance = chance;
    begin_with_seed(seed);
}

static void assert_fires_at(int spot) {
    char target[32];
    (void)snprintf(target, sizeof target, "\"target\":%d}", spot);
    int before = times_logged(target);
    play_for(FRAME_MS);
    ck_assert_int_eq(times_logged(target), before + 1);
}

static void assert_stays_ready(void) {
    play_for(3 * FRAME_MS);
    ck_assert_int_eq(times_logged("\"target\""), 0);
    ck_assert(is_ready(us, &us->skills[0]));
}

START_TEST(a_skill_fires_on_the_frame_that_its_cooldown_ends) {
    begin_with_skill(PROMOTE);
    data->buffs[PROMOTE].cooldown_ms = 700;
    put(0, BLADE, 1);
    assert_fires_at(0);
    play_for(600);
    ck_assert_int_eq(us->at[0].level, 2);
    assert_fires_at(0);
}
END_TEST

START_TEST(skills_do_not_use_up_the_planners_action) {
    prepare();
    begin();
    play_for(1900);
    give_ready_skill(BLESS);
    give_ready_skill(BOSS);
    put(0, BLADE, 1);
    put(1, BLADE, 1);
    play_for(FRAME_MS);
    ck_assert_int_eq(times_logged("\"time_ms\":2000,\"skill\""), 2);
    ck_assert_int_eq(times_logged("\"time_ms\":2000,\"action\""), 1);
    ck_assert_int_eq(them->monster_count, 1);
    ck_assert_int_eq(us->monster_count, 0);
}
END_TEST

START_TEST(the_usual_target_is_the_highest_fighter_on_the_board_and_then_in_the_bag) {
    begin_with_skill(BLESS);
    data->buffs[BLESS].cooldown_ms = FRAME_MS;
    put(0, RIDER, 3);
    put(1, ARCHER, 4);
    put(AT(1, 1), BLADE, 1);
    put(AT(2, 1), SPEAR, 2);
    assert_fires_at(AT(2, 1));
    assert_fires_at(AT(1, 1));
    assert_fires_at(1);
}
END_TEST

START_TEST(rewrite_takes_the_rarest_and_then_the_lowest) {
    begin_with_skill(REWRITE);
    put(0, BLADE, 1);
    put(1, RIDER, 3);
    put(2, RIDER, 2);
    assert_fires_at(2);
    ck_assert_int_ne(us->at[2].kind, RIDER);
}
END_TEST

START_TEST(haste_waits_for_a_fighter_on_the_board) {
    begin_with_skill(HASTE);
    put(0, BLADE, 2);
    put(AT(0, 0), FLAG, 2);
    assert_stays_ready();
    put(AT(1, 1), SPEAR, 1);
    assert_fires_at(AT(1, 1));
}
END_TEST

START_TEST(far_sight_waits_for_a_ranged_fighter_on_the_board) {
    begin_with_skill(FAR_SIGHT);
    put(0, ARCHER, 2);
    put(AT(0, 1), BLADE, 2);
    assert_stays_ready();
    put(AT(1, 1), ARCHER, 1);
    assert_fires_at(AT(1, 1));
    ck_assert(range_of(us, AT(1, 1)) > range_of(us, 0));
}
END_TEST

START_TEST(net_and_fire_wait_for_a_monster_and_hit_around_the_foremost) {
    begin_with_skill(NET);
    give_ready_skill(FIRE);
    assert_stays_ready();
    put_monster(1);
    put_monster(4);
    play_for(FRAME_MS);
    const monster *behind = &us->monsters[0], *foremost = &us->monsters[1];
    ck_assert(foremost->health < foremost->full_health && foremost->held_until_ms > us->time_ms);
    ck_assert(behind->health == behind->full_health && behind->held_until_ms == 0);
}
END_TEST

START_TEST(mirror_waits_for_room_in_the_bag) {
    begin_with_skill(MIRROR);
    for (int slot = 0; slot < BAG_SLOTS; slot++) put(slot, SPADE, 1);
    put(AT(1, 1), RIDER, 2);
    assert_stays_ready();
    us->at[3].level = 0;
    assert_fires_at(AT(1, 1));
    ck_assert_int_eq(us->at[3].kind, RIDER);
}
END_TEST

START_TEST(steal_needs_a_free_tile_and_takes_only_from_the_board) {
    begin_with_skill(STEAL);
    them->ground[tile_of(AT(1, 1))] = OPEN;
    put_piece(them, 0, (piece){RIDER, 4});
    put_piece(them, AT(1, 1), (piece){SPEAR, 2});
    assert_stays_ready();
    open_tile(AT(4, 3));
    assert_fires_at(AT(1, 1));
    ck_assert_int_eq(us->at[AT(4, 3)].kind, SPEAR);
    ck_assert(is_free_tile(them, AT(1, 1)));
}
END_TEST

START_TEST(transform_keeps_what_it_rolled_until_that_has_a_target) {
    begin_with_skill(TRANSFORM);
    us->skills[0].acts_as = HASTE;
    put(0, BLADE, 1);
    assert_stays_ready();
    put(AT(1, 1), SPEAR, 1);
    assert_fires_at(AT(1, 1));
    ck_assert(us->at[AT(1, 1)].hasted);
}
END_TEST

START_TEST(transform_rolls_evenly_but_never_itself_or_recycle) {
    begin_with_skill(TRANSFORM);
    us->profile.has[TRANSFORM] = true;
    int counts[FIRST_PASSIVE] = {0};
    for (int i = 0; i < 2000; i++) {
        us->skill_count = 0;
        equip_skills(us);
        counts[us->skills[0].acts_as]++;
    }
    assert_shares(counts, 1, 1, [RECYCLE] = 0, 1, 1, 1, 1, 1, 1, 1, 1, [TRANSFORM] = 0);
}
END_TEST

START_TEST(the_shield_comes_before_the_shovels) {
    prepare();
    begin_with_adverts(CERTAIN, 1);
    put_monster(3);
    play_for(FRAME_MS);
    ck_assert(us->has_shield);
    ck_assert_int_eq(count_spots(us, holds_shovel), 0);
    play_for(FRAME_MS);
    ck_assert_int_eq(count_spots(us, holds_shovel), 2);
}
END_TEST

START_TEST(a_shield_needs_a_monster_near_the_gate_and_stops_one) {
    prepare();
    begin_with_adverts(CERTAIN, 1);
    put_monster(2);
    play_for(FRAME_MS);
    ck_assert(!us->has_shield);
    for (int i = 0; i < 3; i++) {
        put_monster(6);
        play_for(FRAME_MS);
        us->monsters[1].walked_ms += data->level.step_ms;
        play_for(FRAME_MS);
    }
    ck_assert_int_eq(times_logged("blocked"), 2);
    ck_assert_int_eq(us->gate_health, 4);
}
END_TEST

START_TEST(shovels_need_a_full_board_and_room_in_a_bag_without_one) {
    prepare();
    begin_with_adverts(CERTAIN, 1);
    open_tile(AT(1, 1));
    play_for(FRAME_MS);
    put(AT(1, 1), BLADE, 1);
    put(0, SPADE, 1);
    play_for(FRAME_MS);
    for (int slot = 0; slot < BAG_SLOTS; slot++) put(slot, BLADE, 1);
    play_for(FRAME_MS);
    ck_assert_int_eq(times_logged("advert"), 0);
    us->at[2].level = 0;
    play_for(FRAME_MS);
    ck_assert_int_eq(times_logged("\"shovels\",\"count\":1}"), 1);
}
END_TEST

START_TEST(lost_rolls_count_towards_the_cap) {
    prepare();
    int shields[2] = {0}, shovels[2] = {0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        begin_with_adverts(2000, seed);
        put_monster(5);
        play_for(1000);
        shields[us->has_shield]++;
        shovels[count_spots(us, holds_shovel) > 0]++;
    }
    assert_shares(shields, 64, 36);   /* 0.8 squared is 0.64 */
    assert_shares(shovels, 512, 488); /* and cubed, 0.512 */
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_skill_fires_on_the_frame_that_its_cooldown_ends);
    tcase_add_test(tests, skills_do_not_use_up_the_planners_action);
    tcase_add_test(tests, the_usual_target_is_the_highest_fighter_on_the_board_and_then_in_the_bag);
    tcase_add_test(tests, rewrite_takes_the_rarest_and_then_the_lowest);
    tcase_add_test(tests, haste_waits_for_a_fighter_on_the_board);
    tcase_add_test(tests, far_sight_waits_for_a_ranged_fighter_on_the_board);
    tcase_add_test(tests, net_and_fire_wait_for_a_monster_and_hit_around_the_foremost);
    tcase_add_test(tests, mirror_waits_for_room_in_the_bag);
    tcase_add_test(tests, steal_needs_a_free_tile_and_takes_only_from_the_board);
    tcase_add_test(tests, transform_keeps_what_it_rolled_until_that_has_a_target);
    tcase_add_test(tests, transform_rolls_evenly_but_never_itself_or_recycle);
    tcase_add_test(tests, the_shield_comes_before_the_shovels);
    tcase_add_test(tests, a_shield_needs_a_monster_near_the_gate_and_stops_one);
    tcase_add_test(tests, shovels_need_a_full_board_and_room_in_a_bag_without_one);
    tcase_add_test(tests, lost_rolls_count_towards_the_cap);
}
