/* Whole games with the stock tables. */
#include "stage.h"

START_TEST(the_planner_beats_random_actions_in_nine_games_of_ten) {
    load_stock();
    int wins = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        int seat = (int)(seed % PLAYERS);
        duel_def def = {.assets = &stock, .seed = seed};
        def.plays_at_random[1 - seat] = true;
        duel played;
        ck_assert(start_duel(&played, &def));
        while (!is_over(&played)) play_frame(&played);
        wins += winner_of(&played) == seat;
        close_duel(&played);
    }
    ck_assert_str_eq(problems, "");
    ck_assert_int_ge(wins, 180);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_planner_beats_random_actions_in_nine_games_of_ten);
}
