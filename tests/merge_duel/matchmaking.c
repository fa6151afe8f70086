/* The opponent's stars and buffs. The weights are those of the stock matchmaking.json. */
#include "stage.h"

enum { DRAWS = 6000 };

typedef struct tally {
    int star_offsets[10], actives[3], passives[7];
} tally;

static tally match_often(standing player) {
    load_stock();
    random_stream random = random_start(1, 0);
    tally counts = {0};
    bool matched = true;
    for (int i = 0; i < DRAWS && matched; i++) {
        standing opponent = player;
        matched = match_opponent(data, player, &random, stock.problems, &opponent);
        counts.star_offsets[opponent.stars - player.stars + 5]++;
        counts.actives[opponent.actives]++;
        counts.passives[opponent.passives]++;
    }
    ck_assert(matched);
    return counts;
}

START_TEST(offsets_go_by_their_weights_and_two_wins_change_nothing) {
    tally counts = match_often((standing){.stars = 14, .actives = 1, .passives = 3, .streak = 2});
    assert_shares(counts.star_offsets, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    assert_shares(counts.actives, 20, 30, 10);
    assert_shares(counts.passives, 0, 20, 30, 20, 10, 0, 0);
}
END_TEST

START_TEST(stars_outside_the_ranks_have_no_weight_and_counts_are_clamped) {
    tally counts = match_often((standing){.stars = 1});
    assert_shares(counts.star_offsets, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1);
    assert_shares(counts.actives, 50, 10, 0);
    counts = match_often((standing){.stars = 28, .actives = 2, .passives = 6});
    assert_shares(counts.star_offsets, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0);
    assert_shares(counts.passives, 0, 0, 0, 0, 20, 30, 30);
}
END_TEST

START_TEST(from_the_third_win_each_favours_one_buff_more) {
    tally counts = match_often((standing){.stars = 14, .actives = 1, .passives = 3, .streak = 4});
    assert_shares(counts.actives, 20, 30, 20);
    assert_shares(counts.passives, 0, 20, 30, 20, 20, 0, 0);
}
END_TEST

START_TEST(at_the_most_buffs_wins_favour_the_same_number) {
    tally counts = match_often((standing){.stars = 14, .actives = 2, .passives = 6, .streak = 6});
    assert_shares(counts.actives, 0, 20, 60);
    assert_shares(counts.passives, 0, 0, 0, 0, 20, 30, 50);
}
END_TEST

START_TEST(from_the_third_loss_each_favours_the_fewest) {
    tally counts = match_often((standing){.stars = 14, .actives = 1, .passives = 3, .streak = -3});
    assert_shares(counts.actives, 25, 30, 10);
    assert_shares(counts.passives, 0, 25, 30, 20, 10, 0, 0);
}
END_TEST

START_TEST(buffs_are_drawn_by_weight_without_repeats) {
    load_stock();
    for (int i = 0; i < FIRST_PASSIVE; i++) data->buffs[i].weight = 0;
    data->buffs[HASTE].weight = data->buffs[NET].weight = 1;
    data->buffs[FIRE].weight = 2;
    random_stream random = random_start(1, 0);
    int left_out[3] = {0};
    profile drawn;
    for (int i = 0; i < DRAWS; i++) {
        ck_assert(draw_profile(data, (standing){.actives = 2}, &random, stock.problems, &drawn) &&
                  drawn.has[HASTE] + drawn.has[NET] + drawn.has[FIRE] == 2);
        left_out[0] += !drawn.has[HASTE];
        left_out[1] += !drawn.has[NET];
        left_out[2] += !drawn.has[FIRE];
    }
    assert_shares(left_out, 5, 5, 2);

    ck_assert(!draw_profile(data, (standing){.actives = 4}, &random, stock.problems, &drawn));
    ck_assert_str_eq(problems, "buffs.json: too few buffs have a weight to draw without repeats");
}
END_TEST

START_TEST(the_stars_decide_the_rank) {
    load_stock();
    random_stream random = random_start(1, 0);
    for (int above = 0; above < 2; above++) {
        profile drawn;
        standing side = {.stars = data->ranks[0].to_stars + above};
        ck_assert(draw_profile(data, side, &random, stock.problems, &drawn));
        ck_assert_ptr_eq(drawn.rank, &data->ranks[above]);
    }
}
END_TEST

START_TEST(with_no_offset_left_the_match_is_called_off) {
    load_stock();
    data->match.player.stars = 1000;
    ck_assert(!try_to_begin(1));
    ck_assert_str_eq(problems, "matchmaking.json: no star offset with a weight leads to a rank");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, offsets_go_by_their_weights_and_two_wins_change_nothing);
    tcase_add_test(tests, stars_outside_the_ranks_have_no_weight_and_counts_are_clamped);
    tcase_add_test(tests, from_the_third_win_each_favours_one_buff_more);
    tcase_add_test(tests, at_the_most_buffs_wins_favour_the_same_number);
    tcase_add_test(tests, from_the_third_loss_each_favours_the_fewest);
    tcase_add_test(tests, buffs_are_drawn_by_weight_without_repeats);
    tcase_add_test(tests, the_stars_decide_the_rank);
    tcase_add_test(tests, with_no_offset_left_the_match_is_called_off);
}
