#include "tests/airbend/performers.h"

static void log_prompt(void *log, const airbend_prompt *prompt) {
    static const char *const kinds[] = {"wait", NULL, "ok", "long", "lost", "done"};
    log_word(log, prompt->kind == AIRBEND_PROMPT_ASK ? prompt->gesture : kinds[prompt->kind]);
}

static void log_pair(void *log, const char *first, const char *second, size_t mixed, size_t tried) {
    require(mixed > 0 && tried == 6);
    log_word(log, first);
    log_word(log, second);
}

static airbend_status push(void *teacher, const mocap_frame *frame, double now,
                           airbend_error *error) {
    (void)now;
    return airbend_teacher_push(teacher, frame, error);
}

static airbend_teacher_options asking_for(const char *const *gestures, size_t count, char *log) {
    airbend_teacher_options options;
    airbend_teacher_options_init(&options, sizeof options);
    options.gestures = gestures;
    options.gesture_count = count;
    options.repeats = 3;
    options.wait = 0.1;
    options.on_prompt = log_prompt;
    options.user = log;
    return options;
}

static void answers_become_a_model_and_alike_gestures_are_named(void **state) {
    (void)state;
    const char *take =
        write_moves("answers.csv", 3, false,
                    MOVES("up", "rest", "up", "rest", "up", "rest", "left", "rest", "left", "rest",
                          "left", "rest", "left", "rest", "left", "rest", "left", "rest"));
    char prompts[LOG_SIZE] = "", alike[LOG_SIZE] = "";
    airbend_teacher_options options = asking_for(MOVES("up", "left", "swipe"), 3, prompts);
    airbend_error error;
    airbend_teacher *teacher;
    assert_ok(airbend_teacher_create(scratch_path("mine"), &options, &teacher, &error));
    assert_ok(replay_frames(take, push, teacher, &error));
    assert_ok(airbend_teacher_finish(teacher, true, &error));
    assert_string_equal(
        prompts, "wait up ok up ok up ok left ok left ok left ok swipe ok swipe ok swipe ok done ");
    airbend_teacher_info info;
    airbend_teacher_get_info(teacher, &info, sizeof info);
    require(info.answered == 9 && info.wanted == 9);

    airbend_dataset *data;
    gesture_model *model;
    assert_ok(airbend_dataset_read(&info.manifest_path, 1, NULL, &data, &error));
    assert_ok(airbend_teacher_train(teacher, airbend_dataset_examples(data), NULL, &model, &error));
    gesture_model_free(model);
    assert_ok(gesture_model_load(info.model_path, &model, &error));
    assert_int_equal(gesture_model_label_count(model), 3);
    assert_ok(airbend_find_alike(airbend_dataset_examples(data), NULL, log_pair, alike, &error));
    assert_string_equal(alike, "left swipe ");
    gesture_model_free(model);
    airbend_dataset_free(data);
    airbend_teacher_free(teacher);
}

static void a_long_movement_is_asked_for_again_and_leaves_no_manifest(void **state) {
    (void)state;
    char prompts[LOG_SIZE] = "";
    airbend_teacher_options options = asking_for(MOVES("up"), 1, prompts);
    options.longest = 0.2;
    airbend_error error;
    airbend_teacher *teacher;
    assert_ok(airbend_teacher_create(scratch_path("slow"), &options, &teacher, &error));
    assert_ok(
        replay_frames(write_moves("up.csv", 3, false, MOVES("up", "rest")), push, teacher, &error));
    assert_ok(airbend_teacher_finish(teacher, true, &error));
    airbend_teacher_free(teacher);
    assert_string_equal(prompts, "wait up long up ");
    assert_false(mocap_is_manifest(scratch_path("slow/manifest.csv")));
}

static void a_busy_folder_a_stray_model_and_bad_options_are_refused(void **state) {
    (void)state;
    const char *folder = scratch_path("busy");
    airbend_error error;
    airbend_teacher *teacher, *second;
    assert_ok(airbend_teacher_create(folder, NULL, &teacher, &error));
    assert_fails(airbend_teacher_create(folder, NULL, &second, &error), AIRBEND_EIO, "is using");
    airbend_teacher_free(teacher);

    scratch_text("busy/gestures.model", "somebody's work");
    airbend_teacher_options options = asking_for(MOVES("up", " "), 1, NULL);
    assert_fails(airbend_teacher_create(folder, &options, &teacher, &error), AIRBEND_EINVAL,
                 "learnt again");
    options.replace_model = true;
    assert_ok(airbend_teacher_create(folder, &options, &teacher, &error));
    airbend_teacher_free(teacher);
    options.gesture_count = 2;
    assert_fails(airbend_teacher_create(folder, &options, &teacher, &error), AIRBEND_EINVAL,
                 "empty");
    options.repeats = 0;
    assert_fails(airbend_teacher_create(folder, &options, &teacher, &error), AIRBEND_EINVAL,
                 "repeats");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_become_a_model_and_alike_gestures_are_named),
        cmocka_unit_test(a_long_movement_is_asked_for_again_and_leaves_no_manifest),
        cmocka_unit_test(a_busy_folder_a_stray_model_and_bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
