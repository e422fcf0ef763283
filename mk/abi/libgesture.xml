<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libgesture.so.1">
  <elf-function-symbols>
    <elf-symbol name="gesture_add_options_init" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_draw" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_get_info" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_plot_size" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_write" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_alignment_write_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_classify_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_distances_write" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_distances_write_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_align" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_all_pairs" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_costs" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_cross_pairs" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_distance" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_dtw_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluate" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluate_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluation_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluation_get_info" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluation_get_score" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluation_get_verdict" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_evaluation_verdict_count" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_event_name" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_event_write_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_hits_count" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_hits_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_hits_get_hit" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_layout_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_finish" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_follow" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_get_scores" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_next" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_push" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_listener_reset" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_device_name" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_find" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_push" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_matcher_reset" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_method_name" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_add" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_classify" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_classify_set" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_draw" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_get_info" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_get_template" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_label" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_label_count" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_load" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_load_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_rename" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_save" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_save_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_train" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_model_use_strokes" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_motion_align" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_motion_distance" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_motion_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_outcome_name" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_pose_distance" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_report_create" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_report_free" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_report_get_info" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_report_write" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_report_write_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_search_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segment" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segment_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segmenter_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segmenter_finish" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segmenter_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segmenter_moving" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_segmenter_push" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_add_clip" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_add_take" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_cite" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_cluster" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_distances" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_example_count" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_get_example" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_get_motion" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_set_mark" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_evaluate" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_evaluate" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_free" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_get_finding" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_get_info" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_test" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_write" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_report_write_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spot_test" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_finish" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_follow" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_get_scores" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_next" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_push" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_spotter_reset" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_train_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_version" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_add" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_build" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_check_source" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_create" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_draw" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_find_take" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_free" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_get_take" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_load" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_load_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_options_init" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_remove" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_save" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_save_memory" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_search" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_search_motion" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_take_count" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_take_file" version="GESTURE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="gesture_web_visit" version="GESTURE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="methods.c" language="LANG_C11">
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <type-decl name="int" size-in-bits="32" id="95e97e5e" />
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="gesture_method" type-id="3ff5601b" id="1182da59" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <function-decl name="gesture_method_name" mangled-name="gesture_method_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_method_name@@GESTURE_1.1">
      <parameter type-id="1182da59" name="method" />
      <return type-id="80f4b756" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="distance.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="12288" id="03a4ed2c">
      <subrange length="1536" type-id="f0981eeb" id="3ec7c3c4" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="4096" id="9b924fd5">
      <subrange length="512" type-id="f0981eeb" id="c11630dd" />
    </array-type-def>
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <type-decl name="float" size-in-bits="32" id="a6c45d85" />
    <class-decl name="airbend_error" size-in-bits="16448" is-struct="yes" visibility="default" id="6ef04555">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="status" type-id="53f1d006" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="line" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="file" type-id="9b924fd5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4160">
        <var-decl name="message" type-id="03a4ed2c" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_threads" size-in-bits="192" is-struct="yes" visibility="default" id="fb558fb2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="parallel_for" type-id="16cb9d5b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_vec3" size-in-bits="96" is-struct="yes" visibility="default" id="36da91fe">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="x" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="y" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="z" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_alignment_info" size-in-bits="704" is-struct="yes" visibility="default" id="2b90dbd3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="distance" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="a_frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="b_frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="costs" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="step_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="steps" type-id="fcda4e10" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="transforms" type-id="0da837ca" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="cost_rows" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="cost_columns" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="step_costs" type-id="bc47ccdc" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_dtw_options" size-in-bits="960" is-struct="yes" visibility="default" id="0087402b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="metric" type-id="6db2508c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="skip_cost" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="weights" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="band" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="max_slope" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="window" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="cost_rows" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="cost_columns" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="has_band" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_sequence" size-in-bits="128" is-struct="yes" visibility="default" id="0cdb71c4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="values" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_step" size-in-bits="64" is-struct="yes" visibility="default" id="775e1233">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="a" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="b" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_transform" size-in-bits="192" is-struct="yes" visibility="default" id="999d5fcf">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="yaw" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="shift_x" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="shift_z" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="airbend_error" type-id="6ef04555" id="b3b27daa" />
    <typedef-decl name="airbend_parallel_for_fn" type-id="0dcc6de4" id="c3db7468" />
    <typedef-decl name="airbend_progress_fn" type-id="7ee67639" id="e4fc8ddc" />
    <typedef-decl name="airbend_status" type-id="3ff5601b" id="53f1d006" />
    <typedef-decl name="airbend_task_fn" type-id="609191f2" id="f1dd7a66" />
    <typedef-decl name="airbend_threads" type-id="fb558fb2" id="7f35b615" />
    <typedef-decl name="airbend_vec3" type-id="36da91fe" id="5946cd0f" />
    <typedef-decl name="airbend_warning_fn" type-id="fda39aa9" id="5bdd0bfd" />
    <typedef-decl name="gesture_alignment" type-id="fc172852" id="c56b72bd" />
    <typedef-decl name="gesture_alignment_info" type-id="2b90dbd3" id="a3c4c576" />
    <typedef-decl name="gesture_dtw_options" type-id="0087402b" id="ff04df60" />
    <typedef-decl name="gesture_metric" type-id="3ff5601b" id="6db2508c" />
    <typedef-decl name="gesture_sequence" type-id="0cdb71c4" id="46632675" />
    <typedef-decl name="gesture_step" type-id="775e1233" id="38fff60a" />
    <typedef-decl name="gesture_transform" type-id="999d5fcf" id="9637d214" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <pointer-type-def type-id="b3b27daa" size-in-bits="64" id="63c31b55" />
    <pointer-type-def type-id="c3db7468" size-in-bits="64" id="16cb9d5b" />
    <pointer-type-def type-id="e4fc8ddc" size-in-bits="64" id="df6e0dc7" />
    <pointer-type-def type-id="f1dd7a66" size-in-bits="64" id="7d19c26d" />
    <pointer-type-def type-id="5bdd0bfd" size-in-bits="64" id="6d9ce03e" />
    <qualified-type-def type-id="5946cd0f" const="yes" id="7e62d6df" />
    <pointer-type-def type-id="7e62d6df" size-in-bits="64" id="ea9863af" />
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <qualified-type-def type-id="c56b72bd" const="yes" id="af2d476d" />
    <pointer-type-def type-id="af2d476d" size-in-bits="64" id="0b4734c5" />
    <qualified-type-def type-id="ff04df60" const="yes" id="be940330" />
    <pointer-type-def type-id="be940330" size-in-bits="64" id="1d00e1ee" />
    <qualified-type-def type-id="46632675" const="yes" id="a347d285" />
    <pointer-type-def type-id="a347d285" size-in-bits="64" id="b910a97d" />
    <qualified-type-def type-id="38fff60a" const="yes" id="f6a9839a" />
    <pointer-type-def type-id="f6a9839a" size-in-bits="64" id="fcda4e10" />
    <qualified-type-def type-id="9637d214" const="yes" id="c4c36f64" />
    <pointer-type-def type-id="c4c36f64" size-in-bits="64" id="0da837ca" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="c56b72bd" size-in-bits="64" id="17bac510" />
    <pointer-type-def type-id="17bac510" size-in-bits="64" id="95047a4e" />
    <pointer-type-def type-id="a3c4c576" size-in-bits="64" id="0dc683b3" />
    <pointer-type-def type-id="9637d214" size-in-bits="64" id="65046687" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <type-decl name="void" id="48b5725f" />
    <class-decl name="gesture_alignment" is-struct="yes" visibility="default" is-declaration-only="yes" id="fc172852" />
    <function-decl name="gesture_pose_distance" mangled-name="gesture_pose_distance" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_pose_distance@@GESTURE_1.0">
      <parameter type-id="ea9863af" name="a" />
      <parameter type-id="ea9863af" name="b" />
      <parameter type-id="bc47ccdc" name="weights" />
      <parameter type-id="b59d7dce" name="point_count" />
      <parameter type-id="65046687" name="transform" />
      <return type-id="a0eb0f08" />
    </function-decl>
    <function-decl name="gesture_dtw_align" mangled-name="gesture_dtw_align" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_align@@GESTURE_1.0">
      <parameter type-id="46632675" name="a" />
      <parameter type-id="46632675" name="b" />
      <parameter type-id="b59d7dce" name="dimension" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="95047a4e" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_alignment_get_info" mangled-name="gesture_alignment_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_get_info@@GESTURE_1.0">
      <parameter type-id="0b4734c5" name="alignment" />
      <parameter type-id="0dc683b3" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_alignment_free" mangled-name="gesture_alignment_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_free@@GESTURE_1.0">
      <parameter type-id="17bac510" name="alignment" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_dtw_distance" mangled-name="gesture_dtw_distance" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_distance@@GESTURE_1.0">
      <parameter type-id="46632675" name="a" />
      <parameter type-id="46632675" name="b" />
      <parameter type-id="b59d7dce" name="dimension" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="7408d286" name="distance" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_dtw_costs" mangled-name="gesture_dtw_costs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_costs@@GESTURE_1.1">
      <parameter type-id="46632675" name="a" />
      <parameter type-id="46632675" name="b" />
      <parameter type-id="b59d7dce" name="dimension" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="361f7a7d" name="costs" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_dtw_all_pairs" mangled-name="gesture_dtw_all_pairs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_all_pairs@@GESTURE_1.0">
      <parameter type-id="b910a97d" name="sequences" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="b59d7dce" name="dimension" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="361f7a7d" name="distances" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_dtw_cross_pairs" mangled-name="gesture_dtw_cross_pairs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_cross_pairs@@GESTURE_1.1">
      <parameter type-id="b910a97d" name="rows" />
      <parameter type-id="b59d7dce" name="row_count" />
      <parameter type-id="b910a97d" name="columns" />
      <parameter type-id="b59d7dce" name="column_count" />
      <parameter type-id="b59d7dce" name="dimension" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="361f7a7d" name="distances" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="7ee67639">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9c313c2d" />
      <parameter type-id="9c313c2d" />
      <return type-id="95e97e5e" />
    </function-type>
    <function-type size-in-bits="64" id="0dcc6de4">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="7d19c26d" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="fda39aa9">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="609191f2">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="problem.c" language="LANG_C11">
    <pointer-type-def type-id="ff04df60" size-in-bits="64" id="e064b8db" />
    <function-decl name="gesture_dtw_options_init" mangled-name="gesture_dtw_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_dtw_options_init@@GESTURE_1.0">
      <parameter type-id="e064b8db" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="recordings.c" language="LANG_C11">
    <class-decl name="gesture_layout" size-in-bits="512" is-struct="yes" visibility="default" id="6e0557b3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="dimensions" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="joint_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="joint_roles" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="channel_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="channel_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="up_axis" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="is_right_handed" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_motion" size-in-bits="448" is-struct="yes" visibility="default" id="9b019d53">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="layout" type-id="66d92e4c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="values" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="times" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_layout" type-id="6e0557b3" id="5c2f455e" />
    <typedef-decl name="gesture_motion" type-id="9b019d53" id="9bed39da" />
    <typedef-decl name="gesture_set" type-id="e5b9baff" id="8b41d0c8" />
    <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
    <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
    <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
    <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
    <qualified-type-def type-id="5c2f455e" const="yes" id="e81b382e" />
    <pointer-type-def type-id="e81b382e" size-in-bits="64" id="66d92e4c" />
    <qualified-type-def type-id="9bed39da" const="yes" id="5301beaa" />
    <pointer-type-def type-id="5301beaa" size-in-bits="64" id="2bbee380" />
    <qualified-type-def type-id="8b41d0c8" const="yes" id="5e944618" />
    <pointer-type-def type-id="5e944618" size-in-bits="64" id="156a80b6" />
    <class-decl name="gesture_alignment" is-struct="yes" visibility="default" is-declaration-only="yes" id="fc172853" />
    <class-decl name="gesture_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="e5b9baff" />
    <function-decl name="gesture_motion_distance" mangled-name="gesture_motion_distance" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_motion_distance@@GESTURE_1.1">
      <parameter type-id="2bbee380" name="a" />
      <parameter type-id="2bbee380" name="b" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="7408d286" name="distance" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_motion_align" mangled-name="gesture_motion_align" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_motion_align@@GESTURE_1.0">
      <parameter type-id="2bbee380" name="a" />
      <parameter type-id="2bbee380" name="b" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="95047a4e" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_distances" mangled-name="gesture_set_distances" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_distances@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="1d00e1ee" name="options" />
      <parameter type-id="361f7a7d" name="distances" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="motion.c" language="LANG_C11">
    <pointer-type-def type-id="5c2f455e" size-in-bits="64" id="32fb1ab3" />
    <pointer-type-def type-id="9bed39da" size-in-bits="64" id="5bf607d3" />
    <function-decl name="gesture_layout_init" mangled-name="gesture_layout_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_layout_init@@GESTURE_1.0">
      <parameter type-id="32fb1ab3" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_motion_init" mangled-name="gesture_motion_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_motion_init@@GESTURE_1.0">
      <parameter type-id="5bf607d3" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="set.c" language="LANG_C11">
    <class-decl name="gesture_example" size-in-bits="576" is-struct="yes" visibility="default" id="620a393d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="label" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="subject" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="take" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="line" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="listing" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_example" type-id="620a393d" id="26edaf66" />
    <pointer-type-def type-id="26edaf66" size-in-bits="64" id="e638277d" />
    <pointer-type-def type-id="8b41d0c8" size-in-bits="64" id="5e93e707" />
    <pointer-type-def type-id="5e93e707" size-in-bits="64" id="0fd4ebd7" />
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <function-decl name="gesture_set_create" mangled-name="gesture_set_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_create@@GESTURE_1.0">
      <parameter type-id="0fd4ebd7" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_free" mangled-name="gesture_set_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_free@@GESTURE_1.0">
      <parameter type-id="5e93e707" name="set" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_set_add_take" mangled-name="gesture_set_add_take" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_add_take@@GESTURE_1.0">
      <parameter type-id="5e93e707" name="set" />
      <parameter type-id="2bbee380" name="theirs" />
      <parameter type-id="80f4b756" name="subject" />
      <parameter type-id="78c01427" name="index" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_mark" mangled-name="gesture_set_mark" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_mark@@GESTURE_1.0">
      <parameter type-id="5e93e707" name="set" />
      <parameter type-id="b59d7dce" name="take" />
      <parameter type-id="80f4b756" name="label" />
      <parameter type-id="a0eb0f08" name="start" />
      <parameter type-id="a0eb0f08" name="end" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_add_clip" mangled-name="gesture_set_add_clip" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_add_clip@@GESTURE_1.0">
      <parameter type-id="5e93e707" name="set" />
      <parameter type-id="2bbee380" name="theirs" />
      <parameter type-id="80f4b756" name="label" />
      <parameter type-id="80f4b756" name="subject" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_cite" mangled-name="gesture_set_cite" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_cite@@GESTURE_1.1">
      <parameter type-id="5e93e707" name="set" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="80f4b756" name="listing" />
      <parameter type-id="9c313c2d" name="line" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_example_count" mangled-name="gesture_set_example_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_example_count@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="gesture_set_get_example" mangled-name="gesture_set_get_example" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_get_example@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="e638277d" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_set_get_motion" mangled-name="gesture_set_get_motion" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_get_motion@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="5bf607d3" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="add.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <enum-decl name="role" id="952a4630">
      <underlying-type type-id="9cac1fee" />
    </enum-decl>
    <enum-decl name="up_axis" id="c8aa1d6b">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="UP_Y" value="0" />
      <enumerator name="UP_MINUS_Y" value="1" />
      <enumerator name="UP_X" value="2" />
      <enumerator name="UP_MINUS_X" value="3" />
      <enumerator name="UP_Z" value="4" />
      <enumerator name="UP_MINUS_Z" value="5" />
      <enumerator name="UP_AXIS_COUNT" value="6" />
    </enum-decl>
    <array-type-def dimensions="1" type-id="95e97e5e" size-in-bits="736" id="471f0b63">
      <subrange length="23" type-id="f0981eeb" id="fdd0f594" />
    </array-type-def>
    <class-decl name="body" is-struct="yes" visibility="default" id="79c7191d" is-declaration-only="yes">
      </class-decl>
    <class-decl name="gesture_add_options" size-in-bits="512" is-struct="yes" visibility="default" id="fb0d3d0d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="label" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_model" is-struct="yes" visibility="default" id="05e23e1e" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="body" type-id="79c7191d" id="a2246ec8" />
    <typedef-decl name="calibration" type-id="657549ef" id="3a15f2b8" />
    <typedef-decl name="classifier" type-id="de484acc" id="10d521d9" />
    <typedef-decl name="gesture_add_options" type-id="fb0d3d0d" id="fc85f932" />
    <typedef-decl name="gesture_model" type-id="05e23e1e" id="a2288835" />
    <typedef-decl name="input_ranges" type-id="4b24580e" id="f33196cb" />
    <typedef-decl name="kept_takes" type-id="2bf970f6" id="49b9bbab" />
    <typedef-decl name="names" type-id="5a5b30c7" id="6d2a331c" />
    <typedef-decl name="role" type-id="952a4630" id="0e797f94" />
    <typedef-decl name="sensors" type-id="14e363b0" id="fd6d6903" />
    <typedef-decl name="spot_model" type-id="8dd5986b" id="274209f6" />
    <typedef-decl name="up_axis" type-id="c8aa1d6b" id="ef090dcf" />
    <typedef-decl name="vec3" type-id="5946cd0f" id="325d25bf" />
    <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
    <pointer-type-def type-id="a84c031d" size-in-bits="64" id="26a90f95" />
    <pointer-type-def type-id="26a90f95" size-in-bits="64" id="9b23c9ad" />
    <pointer-type-def type-id="80f4b756" size-in-bits="64" id="7d3cd834" />
    <qualified-type-def type-id="10d521d9" const="yes" id="9a70f489" />
    <pointer-type-def type-id="9a70f489" size-in-bits="64" id="c2d11c99" />
    <qualified-type-def type-id="fc85f932" const="yes" id="ee98bf82" />
    <pointer-type-def type-id="ee98bf82" size-in-bits="64" id="4275b578" />
    <qualified-type-def type-id="a2288835" const="yes" id="4f88f905" />
    <pointer-type-def type-id="4f88f905" size-in-bits="64" id="63a044fd" />
    <pointer-type-def type-id="fc85f932" size-in-bits="64" id="3f29848d" />
    <pointer-type-def type-id="a2288835" size-in-bits="64" id="42d32124" />
    <pointer-type-def type-id="42d32124" size-in-bits="64" id="405d090a" />
    <pointer-type-def type-id="49b9bbab" size-in-bits="64" id="26ce267c" />
    <pointer-type-def type-id="0e797f94" size-in-bits="64" id="61bc0649" />
    <pointer-type-def type-id="274209f6" size-in-bits="64" id="0a0f0c1b" />
    <pointer-type-def type-id="8f92235e" size-in-bits="64" id="90421557" />
    <pointer-type-def type-id="325d25bf" size-in-bits="64" id="9102fad8" />
    <class-decl name="kept_takes" is-struct="yes" visibility="default" is-declaration-only="yes" id="2bf970f6" />
    <class-decl name="classifier" is-struct="yes" visibility="default" is-declaration-only="yes" id="de484acc" />
    <class-decl name="names" is-struct="yes" visibility="default" is-declaration-only="yes" id="5a5b30c7" />
    <class-decl name="calibration" is-struct="yes" visibility="default" is-declaration-only="yes" id="657549ef" />
    <class-decl name="input_ranges" is-struct="yes" visibility="default" is-declaration-only="yes" id="4b24580e" />
    <class-decl name="sensors" is-struct="yes" visibility="default" is-declaration-only="yes" id="14e363b0" />
    <class-decl name="spot_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="8dd5986b" />
    <function-decl name="gesture_add_options_init" mangled-name="gesture_add_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_add_options_init@@GESTURE_1.1">
      <parameter type-id="3f29848d" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_model_add" mangled-name="gesture_model_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_add@@GESTURE_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="4275b578" name="theirs" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="classify.c" language="LANG_C11">
    <class-decl name="gesture_classify_options" size-in-bits="448" is-struct="yes" visibility="default" id="70dae1fa">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="reject" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_classify_options" type-id="70dae1fa" id="ca796f8b" />
    <qualified-type-def type-id="ca796f8b" const="yes" id="31a83cdb" />
    <pointer-type-def type-id="31a83cdb" size-in-bits="64" id="1cd7ef63" />
    <pointer-type-def type-id="ca796f8b" size-in-bits="64" id="5f9af498" />
    <function-decl name="gesture_classify_options_init" mangled-name="gesture_classify_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_classify_options_init@@GESTURE_1.0">
      <parameter type-id="5f9af498" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_model_classify_set" mangled-name="gesture_model_classify_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_classify_set@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="1cd7ef63" name="theirs" />
      <parameter type-id="78c01427" name="labels" />
      <parameter type-id="361f7a7d" name="confidences" />
      <parameter type-id="361f7a7d" name="probabilities" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_model_classify" mangled-name="gesture_model_classify" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_classify@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="2bbee380" name="theirs" />
      <parameter type-id="1cd7ef63" name="their_options" />
      <parameter type-id="78c01427" name="label" />
      <parameter type-id="361f7a7d" name="confidence" />
      <parameter type-id="361f7a7d" name="probabilities" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="evaluate.c" language="LANG_C11">
    <class-decl name="gesture_evaluate_options" size-in-bits="256" is-struct="yes" visibility="default" id="6f312a57">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="folds" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="test" type-id="156a80b6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="one_shot" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_train_options" size-in-bits="1472" is-struct="yes" visibility="default" id="aad22b10">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="method" type-id="1182da59" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="templates" type-id="9eb199f3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="recurrence" type-id="f7519016" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="big_set" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="mirror" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="spotting" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="templates_per_gesture" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="clusters" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="skip_cost" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="smoothing" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="svm_cost" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="svm_gamma" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="svm_levels" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="joints" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="joint_weights" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1344">
        <var-decl name="any_orientation" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1376">
        <var-decl name="keep_takes" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1408">
        <var-decl name="everyday" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1440">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_evaluate_options" type-id="6f312a57" id="7bc4ed52" />
    <typedef-decl name="gesture_evaluation" type-id="d5c462bb" id="1a8b478a" />
    <typedef-decl name="gesture_recurrence" type-id="3ff5601b" id="f7519016" />
    <typedef-decl name="gesture_templates" type-id="3ff5601b" id="9eb199f3" />
    <typedef-decl name="gesture_train_options" type-id="aad22b10" id="23e4bf6b" />
    <qualified-type-def type-id="7bc4ed52" const="yes" id="226dfb22" />
    <pointer-type-def type-id="226dfb22" size-in-bits="64" id="3b222d98" />
    <qualified-type-def type-id="23e4bf6b" const="yes" id="daa7ed3b" />
    <pointer-type-def type-id="daa7ed3b" size-in-bits="64" id="475a31c3" />
    <pointer-type-def type-id="7bc4ed52" size-in-bits="64" id="d4edc00f" />
    <pointer-type-def type-id="1a8b478a" size-in-bits="64" id="b0dd5beb" />
    <pointer-type-def type-id="b0dd5beb" size-in-bits="64" id="2d7770d3" />
    <class-decl name="gesture_evaluation" is-struct="yes" visibility="default" is-declaration-only="yes" id="d5c462bb" />
    <function-decl name="gesture_evaluate_options_init" mangled-name="gesture_evaluate_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluate_options_init@@GESTURE_1.0">
      <parameter type-id="d4edc00f" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_evaluate" mangled-name="gesture_evaluate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluate@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="475a31c3" name="training" />
      <parameter type-id="3b222d98" name="theirs" />
      <parameter type-id="2d7770d3" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="evaluate_spotting.c" language="LANG_C11">
    <class-decl name="gesture_spot_options" size-in-bits="576" is-struct="yes" visibility="default" id="cd4d5134">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="sensitivity" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="max_gap" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="slowest" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="fastest" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="early" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_spot_score" size-in-bits="576" is-struct="yes" visibility="default" id="d92db7a0">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="marked" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="detected" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="correct" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="precision" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="recall" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="f1" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="median_delay" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_spot_options" type-id="cd4d5134" id="9ce2828d" />
    <typedef-decl name="gesture_spot_report" type-id="58c9c220" id="5c18d513" />
    <typedef-decl name="gesture_spot_score" type-id="d92db7a0" id="7285ad0d" />
    <qualified-type-def type-id="9ce2828d" const="yes" id="5602a85d" />
    <pointer-type-def type-id="5602a85d" size-in-bits="64" id="dd2f3355" />
    <pointer-type-def type-id="5c18d513" size-in-bits="64" id="ba7d90a6" />
    <pointer-type-def type-id="ba7d90a6" size-in-bits="64" id="1faa8c64" />
    <pointer-type-def type-id="7285ad0d" size-in-bits="64" id="13933456" />
    <class-decl name="gesture_spot_report" is-struct="yes" visibility="default" is-declaration-only="yes" id="58c9c220" />
    <function-decl name="gesture_spot_report_test" mangled-name="gesture_spot_report_test" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_test@@GESTURE_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="1faa8c64" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spot_test" mangled-name="gesture_spot_test" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_test@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="13933456" name="score" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spot_report_evaluate" mangled-name="gesture_spot_report_evaluate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_evaluate@@GESTURE_1.1">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="475a31c3" name="training" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="c894953d" name="clips_only" />
      <parameter type-id="1faa8c64" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spot_evaluate" mangled-name="gesture_spot_evaluate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_evaluate@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="475a31c3" name="training" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="c894953d" name="clips_only" />
      <parameter type-id="13933456" name="score" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="evaluation.c" language="LANG_C11">
    <class-decl name="gesture_evaluation_info" size-in-bits="448" is-struct="yes" visibility="default" id="f4d3b9d0">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="split" type-id="16253738" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="scores_are_costs" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="fold_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="label_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="subject_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="labels" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="subjects" type-id="13956559" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_score" size-in-bits="512" is-struct="yes" visibility="default" id="6ec713f1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="accuracy" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="precision" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="f1" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="matching_score" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="difference_score" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="calibration_error" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_verdict" size-in-bits="448" is-struct="yes" visibility="default" id="d060ab12">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="example" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="subject" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="label" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="answer" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="confidence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="matching_score" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="difference_score" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="suspect" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_evaluation_info" type-id="f4d3b9d0" id="0a1a3e3b" />
    <typedef-decl name="gesture_score" type-id="6ec713f1" id="a855ffba" />
    <typedef-decl name="gesture_split" type-id="3ff5601b" id="16253738" />
    <typedef-decl name="gesture_trial" type-id="3ff5601b" id="b7641b44" />
    <typedef-decl name="gesture_verdict" type-id="d060ab12" id="b4306431" />
    <qualified-type-def type-id="1a8b478a" const="yes" id="c9a4fb9a" />
    <pointer-type-def type-id="c9a4fb9a" size-in-bits="64" id="1eb83610" />
    <pointer-type-def type-id="0a1a3e3b" size-in-bits="64" id="0e707cc6" />
    <pointer-type-def type-id="a855ffba" size-in-bits="64" id="7b7320a9" />
    <pointer-type-def type-id="b4306431" size-in-bits="64" id="90aba550" />
    <function-decl name="gesture_evaluation_free" mangled-name="gesture_evaluation_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluation_free@@GESTURE_1.0">
      <parameter type-id="b0dd5beb" name="self" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_evaluation_get_info" mangled-name="gesture_evaluation_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluation_get_info@@GESTURE_1.0">
      <parameter type-id="1eb83610" name="self" />
      <parameter type-id="0e707cc6" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_evaluation_verdict_count" mangled-name="gesture_evaluation_verdict_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluation_verdict_count@@GESTURE_1.0">
      <parameter type-id="1eb83610" name="self" />
      <parameter type-id="b7641b44" name="trial" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="gesture_evaluation_get_verdict" mangled-name="gesture_evaluation_get_verdict" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluation_get_verdict@@GESTURE_1.0">
      <parameter type-id="1eb83610" name="self" />
      <parameter type-id="b7641b44" name="trial" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="90aba550" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_evaluation_get_score" mangled-name="gesture_evaluation_get_score" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_evaluation_get_score@@GESTURE_1.0">
      <parameter type-id="1eb83610" name="self" />
      <parameter type-id="b7641b44" name="trial" />
      <parameter type-id="b59d7dce" name="subject" />
      <parameter type-id="b59d7dce" name="label" />
      <parameter type-id="7b7320a9" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="file.c" language="LANG_C11">
    <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
    <function-decl name="gesture_model_save" mangled-name="gesture_model_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_save@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_model_save_memory" mangled-name="gesture_model_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_save_memory@@GESTURE_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_model_load" mangled-name="gesture_model_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_load@@GESTURE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_model_load_memory" mangled-name="gesture_model_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_load_memory@@GESTURE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="listener.c" language="LANG_C11">
    <class-decl name="gesture_event" size-in-bits="1088" is-struct="yes" visibility="default" id="d9190183">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="kind" type-id="47ae670b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="follower" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="label" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="confidence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="strength" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="direction" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="peak" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="take_start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="speed" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="800">
        <var-decl name="world_speed" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="world_position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="world_direction" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="joint" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_event" type-id="d9190183" id="991a1610" />
    <typedef-decl name="gesture_event_kind" type-id="3ff5601b" id="47ae670b" />
    <typedef-decl name="gesture_listener" type-id="4f36e72d" id="e4925e30" />
    <pointer-type-def type-id="c894953d" size-in-bits="64" id="d8e6b335" />
    <qualified-type-def type-id="e4925e30" const="yes" id="bc650ec0" />
    <pointer-type-def type-id="bc650ec0" size-in-bits="64" id="7d167a5e" />
    <pointer-type-def type-id="991a1610" size-in-bits="64" id="aaba5233" />
    <pointer-type-def type-id="e4925e30" size-in-bits="64" id="37cf1a9d" />
    <pointer-type-def type-id="37cf1a9d" size-in-bits="64" id="92070e15" />
    <class-decl name="gesture_listener" is-struct="yes" visibility="default" is-declaration-only="yes" id="4f36e72d" />
    <function-decl name="gesture_listener_create" mangled-name="gesture_listener_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_create@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="66d92e4c" name="input" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="92070e15" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_listener_free" mangled-name="gesture_listener_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_free@@GESTURE_1.0">
      <parameter type-id="37cf1a9d" name="listener" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_listener_push" mangled-name="gesture_listener_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_push@@GESTURE_1.0">
      <parameter type-id="37cf1a9d" name="listener" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="bc47ccdc" name="values" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_listener_finish" mangled-name="gesture_listener_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_finish@@GESTURE_1.0">
      <parameter type-id="37cf1a9d" name="listener" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_listener_reset" mangled-name="gesture_listener_reset" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_reset@@GESTURE_1.1">
      <parameter type-id="37cf1a9d" name="listener" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_listener_follow" mangled-name="gesture_listener_follow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_follow@@GESTURE_1.1">
      <parameter type-id="37cf1a9d" name="listener" />
      <parameter type-id="80f4b756" name="label" />
      <parameter type-id="80f4b756" name="joint" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_listener_get_scores" mangled-name="gesture_listener_get_scores" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_get_scores@@GESTURE_1.1">
      <parameter type-id="7d167a5e" name="listener" />
      <parameter type-id="361f7a7d" name="scores" />
      <parameter type-id="361f7a7d" name="progress" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_listener_next" mangled-name="gesture_listener_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_listener_next@@GESTURE_1.0">
      <parameter type-id="37cf1a9d" name="listener" />
      <parameter type-id="aaba5233" name="event" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="d8e6b335" name="found" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="model.c" language="LANG_C11">
    <class-decl name="gesture_model_info" size-in-bits="576" is-struct="yes" visibility="default" id="c95a83a7">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="method" type-id="1182da59" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="can_spot" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="mirrored" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="knows_none" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="label_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="subject_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="kept_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="example_counts" type-id="a6798dcc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="layout" type-id="66d92e4c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="can_add" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="any_orientation" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_model_info" type-id="c95a83a7" id="1e67241e" />
    <typedef-decl name="gesture_spotter" type-id="ded88784" id="28ef81bb" />
    <qualified-type-def type-id="8f92235e" const="yes" id="b9930aae" />
    <pointer-type-def type-id="b9930aae" size-in-bits="64" id="a6798dcc" />
    <pointer-type-def type-id="1e67241e" size-in-bits="64" id="76dba2cf" />
    <pointer-type-def type-id="28ef81bb" size-in-bits="64" id="ecf4ff52" />
    <pointer-type-def type-id="ecf4ff52" size-in-bits="64" id="7dae29e8" />
    <class-decl name="gesture_spotter" is-struct="yes" visibility="default" is-declaration-only="yes" id="ded88784" />
    <function-decl name="gesture_model_free" mangled-name="gesture_model_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_free@@GESTURE_1.0">
      <parameter type-id="42d32124" name="model" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_model_label_count" mangled-name="gesture_model_label_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_label_count@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="gesture_model_label" mangled-name="gesture_model_label" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_label@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="gesture_model_rename" mangled-name="gesture_model_rename" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_rename@@GESTURE_1.0">
      <parameter type-id="42d32124" name="model" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="80f4b756" name="label" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_model_get_info" mangled-name="gesture_model_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_get_info@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="76dba2cf" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_model_get_template" mangled-name="gesture_model_get_template" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_get_template@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="5bf607d3" name="theirs" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_model_use_strokes" mangled-name="gesture_model_use_strokes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_use_strokes@@GESTURE_1.1">
      <parameter type-id="42d32124" name="model" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spotter_create" mangled-name="gesture_spotter_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_create@@GESTURE_1.0">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="66d92e4c" name="input" />
      <parameter type-id="dd2f3355" name="options" />
      <parameter type-id="7dae29e8" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="options.c" language="LANG_C11">
    <pointer-type-def type-id="23e4bf6b" size-in-bits="64" id="a14379b6" />
    <function-decl name="gesture_train_options_init" mangled-name="gesture_train_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_train_options_init@@GESTURE_1.0">
      <parameter type-id="a14379b6" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="spot_findings.c" language="LANG_C11">
    <class-decl name="gesture_finding" size-in-bits="576" is-struct="yes" visibility="default" id="be1c077a">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="outcome" type-id="70efcd2c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="confidence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="take" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="example" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="label" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="answer" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_spot_report_info" size-in-bits="448" is-struct="yes" visibility="default" id="89596a5d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="score" type-id="48989735" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="outcome_counts" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="finding_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="label_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="labels" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="meant" type-id="ee21e71c" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_finding" type-id="be1c077a" id="61f91535" />
    <typedef-decl name="gesture_outcome" type-id="3ff5601b" id="70efcd2c" />
    <typedef-decl name="gesture_spot_report_info" type-id="89596a5d" id="965321f8" />
    <qualified-type-def type-id="5c18d513" const="yes" id="aaea9323" />
    <pointer-type-def type-id="aaea9323" size-in-bits="64" id="1845772b" />
    <qualified-type-def type-id="7285ad0d" const="yes" id="99d9a13d" />
    <pointer-type-def type-id="99d9a13d" size-in-bits="64" id="48989735" />
    <qualified-type-def type-id="b59d7dce" const="yes" id="d0fa5dde" />
    <pointer-type-def type-id="d0fa5dde" size-in-bits="64" id="ee21e71c" />
    <pointer-type-def type-id="61f91535" size-in-bits="64" id="8ac9ed28" />
    <pointer-type-def type-id="965321f8" size-in-bits="64" id="13739e6d" />
    <function-decl name="gesture_outcome_name" mangled-name="gesture_outcome_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_outcome_name@@GESTURE_1.1">
      <parameter type-id="70efcd2c" name="outcome" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="gesture_spot_report_free" mangled-name="gesture_spot_report_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_free@@GESTURE_1.1">
      <parameter type-id="ba7d90a6" name="report" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spot_report_get_info" mangled-name="gesture_spot_report_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_get_info@@GESTURE_1.1">
      <parameter type-id="1845772b" name="report" />
      <parameter type-id="13739e6d" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spot_report_get_finding" mangled-name="gesture_spot_report_get_finding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_get_finding@@GESTURE_1.1">
      <parameter type-id="1845772b" name="report" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="8ac9ed28" name="finding" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="train.c" language="LANG_C11">
    <function-decl name="gesture_model_train" mangled-name="gesture_model_train" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_train@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="475a31c3" name="theirs" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_set_cluster" mangled-name="gesture_set_cluster" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_set_cluster@@GESTURE_1.0">
      <parameter type-id="156a80b6" name="set" />
      <parameter type-id="475a31c3" name="theirs" />
      <parameter type-id="78c01427" name="clusters" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="alignment_picture.c" language="LANG_C11">
    <class-decl name="airbend_picture" size-in-bits="128" is-struct="yes" visibility="default" id="85205925">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="width" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="height" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="rgba" type-id="ae3e8ca6" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__uint8_t" type-id="002ac4a6" id="c51d6389" />
    <typedef-decl name="airbend_picture" type-id="85205925" id="8943790e" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <pointer-type-def type-id="8943790e" size-in-bits="64" id="fc8ef1e5" />
    <pointer-type-def type-id="b96825af" size-in-bits="64" id="ae3e8ca6" />
    <class-decl name="gesture_alignment" is-struct="yes" visibility="default" is-declaration-only="yes" id="fc172854" />
    <function-decl name="gesture_alignment_plot_size" mangled-name="gesture_alignment_plot_size" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_plot_size@@GESTURE_1.1">
      <parameter type-id="b59d7dce" name="a_frame_count" />
      <parameter type-id="b59d7dce" name="b_frame_count" />
      <parameter type-id="78c01427" name="rows" />
      <parameter type-id="78c01427" name="columns" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_alignment_draw" mangled-name="gesture_alignment_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_draw@@GESTURE_1.1">
      <parameter type-id="0b4734c5" name="alignment" />
      <parameter type-id="80f4b756" name="a_name" />
      <parameter type-id="80f4b756" name="b_name" />
      <parameter type-id="fc8ef1e5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="findings.c" language="LANG_C11">
    <class-decl name="gesture_report_info" size-in-bits="704" is-struct="yes" visibility="default" id="5fe70114">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="method_name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="split_text" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="scores_text" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="sources" type-id="d4e5a2e5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="confusion" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="mistakes" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="mistake_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="suspect_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="meant" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="scored" type-id="156a80b6" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_source" size-in-bits="192" is-struct="yes" visibility="default" id="d07a3ad4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="file" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_report" type-id="9d31a727" id="99da3392" />
    <typedef-decl name="gesture_report_info" type-id="5fe70114" id="bb2cf413" />
    <typedef-decl name="gesture_source" type-id="d07a3ad4" id="cbfb99bd" />
    <qualified-type-def type-id="99da3392" const="yes" id="30f062c2" />
    <pointer-type-def type-id="30f062c2" size-in-bits="64" id="f26bb338" />
    <qualified-type-def type-id="cbfb99bd" const="yes" id="92da748d" />
    <pointer-type-def type-id="92da748d" size-in-bits="64" id="d4e5a2e5" />
    <pointer-type-def type-id="99da3392" size-in-bits="64" id="dda145af" />
    <pointer-type-def type-id="dda145af" size-in-bits="64" id="69e0705f" />
    <pointer-type-def type-id="bb2cf413" size-in-bits="64" id="50604802" />
    <class-decl name="gesture_report" is-struct="yes" visibility="default" is-declaration-only="yes" id="9d31a727" />
    <function-decl name="gesture_report_create" mangled-name="gesture_report_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_report_create@@GESTURE_1.1">
      <parameter type-id="1eb83610" name="evaluation" />
      <parameter type-id="156a80b6" name="scored" />
      <parameter type-id="d4e5a2e5" name="sources" />
      <parameter type-id="69e0705f" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_report_free" mangled-name="gesture_report_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_report_free@@GESTURE_1.1">
      <parameter type-id="dda145af" name="report" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_report_get_info" mangled-name="gesture_report_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_report_get_info@@GESTURE_1.1">
      <parameter type-id="f26bb338" name="report" />
      <parameter type-id="50604802" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="model_picture.c" language="LANG_C11">
    <function-decl name="gesture_model_draw" mangled-name="gesture_model_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_model_draw@@GESTURE_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="fc8ef1e5" name="sheet" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="timeline.c" language="LANG_C11">
    <qualified-type-def type-id="991a1610" const="yes" id="e6ec3de0" />
    <pointer-type-def type-id="e6ec3de0" size-in-bits="64" id="4fe544fe" />
    <function-decl name="gesture_event_name" mangled-name="gesture_event_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_event_name@@GESTURE_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="4fe544fe" name="event" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="gesture_event_write_memory" mangled-name="gesture_event_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_event_write_memory@@GESTURE_1.1">
      <parameter type-id="4fe544fe" name="event" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="web.c" language="LANG_C11">
    <typedef-decl name="gesture_web" type-id="9e2a737d" id="4b8b866e" />
    <qualified-type-def type-id="4b8b866e" const="yes" id="0159c55e" />
    <pointer-type-def type-id="0159c55e" size-in-bits="64" id="9451d59c" />
    <class-decl name="gesture_web" is-struct="yes" visibility="default" id="9e2a737d" is-declaration-only="yes">
      </class-decl>
    <function-decl name="gesture_web_draw" mangled-name="gesture_web_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_draw@@GESTURE_1.1">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="fc8ef1e5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="write.c" language="LANG_C11">
    <typedef-decl name="gesture_format" type-id="3ff5601b" id="c172b14b" />
    <class-decl name="gesture_alignment" is-struct="yes" visibility="default" is-declaration-only="yes" id="fc172855" />
    <function-decl name="gesture_report_write" mangled-name="gesture_report_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_report_write@@GESTURE_1.1">
      <parameter type-id="f26bb338" name="report" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_report_write_memory" mangled-name="gesture_report_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_report_write_memory@@GESTURE_1.1">
      <parameter type-id="f26bb338" name="report" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spot_report_write" mangled-name="gesture_spot_report_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_write@@GESTURE_1.1">
      <parameter type-id="1845772b" name="report" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spot_report_write_memory" mangled-name="gesture_spot_report_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_report_write_memory@@GESTURE_1.1">
      <parameter type-id="1845772b" name="report" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_distances_write" mangled-name="gesture_distances_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_distances_write@@GESTURE_1.1">
      <parameter type-id="bc47ccdc" name="distances" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="d4e5a2e5" name="sources" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_distances_write_memory" mangled-name="gesture_distances_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_distances_write_memory@@GESTURE_1.1">
      <parameter type-id="bc47ccdc" name="distances" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="d4e5a2e5" name="sources" />
      <parameter type-id="c172b14b" name="format" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_alignment_write" mangled-name="gesture_alignment_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_write@@GESTURE_1.1">
      <parameter type-id="0b4734c5" name="alignment" />
      <parameter type-id="2bbee380" name="a" />
      <parameter type-id="2bbee380" name="b" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_alignment_write_memory" mangled-name="gesture_alignment_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_alignment_write_memory@@GESTURE_1.1">
      <parameter type-id="0b4734c5" name="alignment" />
      <parameter type-id="2bbee380" name="a" />
      <parameter type-id="2bbee380" name="b" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="matcher.c" language="LANG_C11">
    <class-decl name="airbend_quat" size-in-bits="128" is-struct="yes" visibility="default" id="f4095b9a">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="x" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="y" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="z" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="w" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_match" size-in-bits="256" is-struct="yes" visibility="default" id="8c272252">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="index" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="first" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="last" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="cost" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_matcher_options" size-in-bits="448" is-struct="yes" visibility="default" id="13f42c00">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="weights" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="window" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="device" type-id="13e6fa82" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_rotations" size-in-bits="128" is-struct="yes" visibility="default" id="d53cac48">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="values" type-id="086b211b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_quat" type-id="f4095b9a" id="8e8ac543" />
    <typedef-decl name="gesture_device" type-id="3ff5601b" id="13e6fa82" />
    <typedef-decl name="gesture_match" type-id="8c272252" id="dd8f1ab9" />
    <typedef-decl name="gesture_matcher" type-id="e2c9bfa5" id="c23693d2" />
    <typedef-decl name="gesture_matcher_options" type-id="13f42c00" id="58df08c3" />
    <typedef-decl name="gesture_rotations" type-id="d53cac48" id="38a7f067" />
    <qualified-type-def type-id="8e8ac543" const="yes" id="511c3773" />
    <pointer-type-def type-id="511c3773" size-in-bits="64" id="086b211b" />
    <qualified-type-def type-id="c23693d2" const="yes" id="5ff31322" />
    <pointer-type-def type-id="5ff31322" size-in-bits="64" id="13a6f598" />
    <qualified-type-def type-id="58df08c3" const="yes" id="8a7af213" />
    <pointer-type-def type-id="8a7af213" size-in-bits="64" id="388b4fbb" />
    <qualified-type-def type-id="38a7f067" const="yes" id="3d8c02b7" />
    <pointer-type-def type-id="3d8c02b7" size-in-bits="64" id="80681d27" />
    <pointer-type-def type-id="dd8f1ab9" size-in-bits="64" id="4a89d520" />
    <pointer-type-def type-id="c23693d2" size-in-bits="64" id="6720e895" />
    <pointer-type-def type-id="6720e895" size-in-bits="64" id="17ce64ad" />
    <pointer-type-def type-id="58df08c3" size-in-bits="64" id="c945ba46" />
    <class-decl name="gesture_matcher" is-struct="yes" visibility="default" is-declaration-only="yes" id="e2c9bfa5" />
    <function-decl name="gesture_matcher_options_init" mangled-name="gesture_matcher_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_options_init@@GESTURE_1.0">
      <parameter type-id="c945ba46" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_matcher_create" mangled-name="gesture_matcher_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_create@@GESTURE_1.0">
      <parameter type-id="80681d27" name="templates" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="b59d7dce" name="joint_count" />
      <parameter type-id="388b4fbb" name="options" />
      <parameter type-id="17ce64ad" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_matcher_free" mangled-name="gesture_matcher_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_free@@GESTURE_1.0">
      <parameter type-id="6720e895" name="matcher" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_matcher_device_name" mangled-name="gesture_matcher_device_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_device_name@@GESTURE_1.0">
      <parameter type-id="13a6f598" name="matcher" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="gesture_matcher_find" mangled-name="gesture_matcher_find" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_find@@GESTURE_1.0">
      <parameter type-id="6720e895" name="matcher" />
      <parameter type-id="38a7f067" name="query" />
      <parameter type-id="4a89d520" name="matches" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_matcher_push" mangled-name="gesture_matcher_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_push@@GESTURE_1.0">
      <parameter type-id="6720e895" name="matcher" />
      <parameter type-id="086b211b" name="frame" />
      <parameter type-id="4a89d520" name="matches" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_matcher_reset" mangled-name="gesture_matcher_reset" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_matcher_reset@@GESTURE_1.0">
      <parameter type-id="6720e895" name="matcher" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="file.c" language="LANG_C11">
    <class-decl name="gesture_web" is-struct="yes" visibility="default" id="9e2a737d" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="patch_list" type-id="5bc7c986" id="89cb8c17" />
    <typedef-decl name="point_set" type-id="b1f4e5c2" id="7108505d" />
    <typedef-decl name="web_take" type-id="bf1143e9" id="e443bd9c" />
    <pointer-type-def type-id="4b8b866e" size-in-bits="64" id="20b9a6ad" />
    <pointer-type-def type-id="20b9a6ad" size-in-bits="64" id="0b412685" />
    <pointer-type-def type-id="e443bd9c" size-in-bits="64" id="93439131" />
    <class-decl name="patch_list" is-struct="yes" visibility="default" is-declaration-only="yes" id="5bc7c986" />
    <class-decl name="point_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="b1f4e5c2" />
    <class-decl name="web_take" is-struct="yes" visibility="default" is-declaration-only="yes" id="bf1143e9" />
    <function-decl name="gesture_web_save" mangled-name="gesture_web_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_save@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_save_memory" mangled-name="gesture_web_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_save_memory@@GESTURE_1.1">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_load" mangled-name="gesture_web_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_load@@GESTURE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="0b412685" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_load_memory" mangled-name="gesture_web_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_load_memory@@GESTURE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="0b412685" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="search.c" language="LANG_C11">
    <class-decl name="gesture_hit" size-in-bits="640" is-struct="yes" visibility="default" id="54abc2ce">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="take" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="distance" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="tier" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="time_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="query_times" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="times" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="mirrored" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_search_options" size-in-bits="576" is-struct="yes" visibility="default" id="ce483290">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="threshold" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="loosest_threshold" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="tiers" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="joints" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="mirror" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_hit" type-id="54abc2ce" id="14fc37ad" />
    <typedef-decl name="gesture_hits" type-id="07638f87" id="e70bf27a" />
    <typedef-decl name="gesture_search_options" type-id="ce483290" id="d27e6a29" />
    <qualified-type-def type-id="e70bf27a" const="yes" id="c1ad576a" />
    <pointer-type-def type-id="c1ad576a" size-in-bits="64" id="23e059c0" />
    <qualified-type-def type-id="d27e6a29" const="yes" id="12de4499" />
    <pointer-type-def type-id="12de4499" size-in-bits="64" id="66e625c9" />
    <pointer-type-def type-id="14fc37ad" size-in-bits="64" id="2e278344" />
    <pointer-type-def type-id="e70bf27a" size-in-bits="64" id="98e849df" />
    <pointer-type-def type-id="98e849df" size-in-bits="64" id="aaac6caf" />
    <pointer-type-def type-id="d27e6a29" size-in-bits="64" id="24973f56" />
    <class-decl name="gesture_hits" is-struct="yes" visibility="default" is-declaration-only="yes" id="07638f87" />
    <function-decl name="gesture_search_options_init" mangled-name="gesture_search_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_search_options_init@@GESTURE_1.0">
      <parameter type-id="24973f56" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_web_search" mangled-name="gesture_web_search" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_search@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="b59d7dce" name="take" />
      <parameter type-id="a0eb0f08" name="start" />
      <parameter type-id="a0eb0f08" name="end" />
      <parameter type-id="66e625c9" name="options" />
      <parameter type-id="aaac6caf" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_search_motion" mangled-name="gesture_web_search_motion" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_search_motion@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="2bbee380" name="recording" />
      <parameter type-id="a0eb0f08" name="start" />
      <parameter type-id="a0eb0f08" name="end" />
      <parameter type-id="66e625c9" name="options" />
      <parameter type-id="aaac6caf" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_hits_count" mangled-name="gesture_hits_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_hits_count@@GESTURE_1.0">
      <parameter type-id="23e059c0" name="hits" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="gesture_hits_get_hit" mangled-name="gesture_hits_get_hit" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_hits_get_hit@@GESTURE_1.0">
      <parameter type-id="23e059c0" name="hits" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="2e278344" name="hit" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_hits_free" mangled-name="gesture_hits_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_hits_free@@GESTURE_1.0">
      <parameter type-id="98e849df" name="hits" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="web.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a0eb0f08" size-in-bits="128" id="a60463d4">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <type-decl name="long int" size-in-bits="64" id="95e97e5f" />
    <array-type-def dimensions="1" type-id="b59d7dce" size-in-bits="128" id="355ea90d">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <class-decl name="gesture_web_cell" size-in-bits="320" is-struct="yes" visibility="default" id="b1cd5ffe">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="takes" type-id="355ea90d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="times" type-id="a60463d4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="distance" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="is_bridge" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_web_options" size-in-bits="384" is-struct="yes" visibility="default" id="1e3b4f68">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_web_take" size-in-bits="320" is-struct="yes" visibility="default" id="dde53ecd">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__int64_t" type-id="95e97e5f" id="0c9942d2" />
    <typedef-decl name="gesture_web_cell" type-id="b1cd5ffe" id="b455c69f" />
    <typedef-decl name="gesture_web_cell_fn" type-id="e46536ee" id="ed58e8f4" />
    <typedef-decl name="gesture_web_options" type-id="1e3b4f68" id="3a8dd077" />
    <typedef-decl name="gesture_web_take" type-id="dde53ecd" id="bd0e8d70" />
    <typedef-decl name="int64_t" type-id="0c9942d2" id="9da381c4" />
    <qualified-type-def type-id="b455c69f" const="yes" id="475ddecf" />
    <pointer-type-def type-id="475ddecf" size-in-bits="64" id="3dc5e27f" />
    <qualified-type-def type-id="3a8dd077" const="yes" id="e8344c67" />
    <pointer-type-def type-id="e8344c67" size-in-bits="64" id="d7541d37" />
    <pointer-type-def type-id="ed58e8f4" size-in-bits="64" id="85f02563" />
    <pointer-type-def type-id="3a8dd077" size-in-bits="64" id="4eb32aee" />
    <pointer-type-def type-id="bd0e8d70" size-in-bits="64" id="a44717ed" />
    <function-decl name="gesture_web_create" mangled-name="gesture_web_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_create@@GESTURE_1.0">
      <parameter type-id="0b412685" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_free" mangled-name="gesture_web_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_free@@GESTURE_1.0">
      <parameter type-id="20b9a6ad" name="web" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_web_add" mangled-name="gesture_web_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_add@@GESTURE_1.0">
      <parameter type-id="20b9a6ad" name="web" />
      <parameter type-id="2bbee380" name="take" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_remove" mangled-name="gesture_web_remove" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_remove@@GESTURE_1.0">
      <parameter type-id="20b9a6ad" name="web" />
      <parameter type-id="b59d7dce" name="take" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_web_options_init" mangled-name="gesture_web_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_options_init@@GESTURE_1.0">
      <parameter type-id="4eb32aee" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_web_build" mangled-name="gesture_web_build" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_build@@GESTURE_1.0">
      <parameter type-id="20b9a6ad" name="web" />
      <parameter type-id="d7541d37" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_take_count" mangled-name="gesture_web_take_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_take_count@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="gesture_web_get_take" mangled-name="gesture_web_get_take" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_get_take@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="a44717ed" name="take" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_web_find_take" mangled-name="gesture_web_find_take" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_find_take@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="80f4b756" name="path" />
      <return type-id="9da381c4" />
    </function-decl>
    <function-decl name="gesture_web_take_file" mangled-name="gesture_web_take_file" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_take_file@@GESTURE_1.1">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="gesture_web_check_source" mangled-name="gesture_web_check_source" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_check_source@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="b59d7dce" name="take" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_web_visit" mangled-name="gesture_web_visit" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_web_visit@@GESTURE_1.0">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="85f02563" name="visit" />
      <parameter type-id="eaa32e2f" name="user" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="e46536ee">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="3dc5e27f" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="segmenter.c" language="LANG_C11">
    <class-decl name="gesture_segment_options" size-in-bits="320" is-struct="yes" visibility="default" id="e3d3b2c3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="sensitivity" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="min_pause" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="min_length" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="margin" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="gesture_span" size-in-bits="128" is-struct="yes" visibility="default" id="27c5c3bd">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="gesture_segment_options" type-id="e3d3b2c3" id="eb99f23c" />
    <typedef-decl name="gesture_segmenter" type-id="793ec725" id="9214d632" />
    <typedef-decl name="gesture_span" type-id="27c5c3bd" id="6632c3d8" />
    <qualified-type-def type-id="eb99f23c" const="yes" id="c2a1f88c" />
    <pointer-type-def type-id="c2a1f88c" size-in-bits="64" id="0afa6d52" />
    <qualified-type-def type-id="9214d632" const="yes" id="5f838422" />
    <pointer-type-def type-id="5f838422" size-in-bits="64" id="6408d898" />
    <pointer-type-def type-id="eb99f23c" size-in-bits="64" id="c9e5d2f3" />
    <pointer-type-def type-id="9214d632" size-in-bits="64" id="b86cbef5" />
    <pointer-type-def type-id="b86cbef5" size-in-bits="64" id="3230790d" />
    <pointer-type-def type-id="6632c3d8" size-in-bits="64" id="88224dad" />
    <class-decl name="gesture_segmenter" is-struct="yes" visibility="default" is-declaration-only="yes" id="793ec725" />
    <function-decl name="gesture_segment_options_init" mangled-name="gesture_segment_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segment_options_init@@GESTURE_1.0">
      <parameter type-id="c9e5d2f3" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_segmenter_create" mangled-name="gesture_segmenter_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segmenter_create@@GESTURE_1.0">
      <parameter type-id="66d92e4c" name="input" />
      <parameter type-id="0afa6d52" name="options" />
      <parameter type-id="3230790d" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_segmenter_free" mangled-name="gesture_segmenter_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segmenter_free@@GESTURE_1.0">
      <parameter type-id="b86cbef5" name="segmenter" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_segmenter_moving" mangled-name="gesture_segmenter_moving" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segmenter_moving@@GESTURE_1.0">
      <parameter type-id="6408d898" name="segmenter" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="gesture_segmenter_push" mangled-name="gesture_segmenter_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segmenter_push@@GESTURE_1.0">
      <parameter type-id="b86cbef5" name="segmenter" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="bc47ccdc" name="values" />
      <parameter type-id="88224dad" name="span" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="gesture_segmenter_finish" mangled-name="gesture_segmenter_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segmenter_finish@@GESTURE_1.0">
      <parameter type-id="b86cbef5" name="segmenter" />
      <parameter type-id="88224dad" name="span" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="gesture_segment" mangled-name="gesture_segment" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_segment@@GESTURE_1.0">
      <parameter type-id="2bbee380" name="recording" />
      <parameter type-id="0afa6d52" name="options" />
      <parameter type-id="88224dad" name="spans" />
      <parameter type-id="b59d7dce" name="capacity" />
      <parameter type-id="78c01427" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="spotter.c" language="LANG_C11">
    <qualified-type-def type-id="28ef81bb" const="yes" id="402c026b" />
    <pointer-type-def type-id="402c026b" size-in-bits="64" id="46478c53" />
    <pointer-type-def type-id="9ce2828d" size-in-bits="64" id="17ed9be2" />
    <function-decl name="gesture_spot_options_init" mangled-name="gesture_spot_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spot_options_init@@GESTURE_1.0">
      <parameter type-id="17ed9be2" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spotter_free" mangled-name="gesture_spotter_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_free@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spotter_follow" mangled-name="gesture_spotter_follow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_follow@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <parameter type-id="80f4b756" name="label" />
      <parameter type-id="80f4b756" name="joint" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="gesture_spotter_next" mangled-name="gesture_spotter_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_next@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <parameter type-id="aaba5233" name="event" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="gesture_spotter_get_scores" mangled-name="gesture_spotter_get_scores" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_get_scores@@GESTURE_1.1">
      <parameter type-id="46478c53" name="spotter" />
      <parameter type-id="361f7a7d" name="scores" />
      <parameter type-id="361f7a7d" name="progress" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spotter_finish" mangled-name="gesture_spotter_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_finish@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spotter_reset" mangled-name="gesture_spotter_reset" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_reset@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="gesture_spotter_push" mangled-name="gesture_spotter_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_spotter_push@@GESTURE_1.0">
      <parameter type-id="ecf4ff52" name="spotter" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="bc47ccdc" name="values" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="version.c" language="LANG_C11">
    <function-decl name="gesture_version" mangled-name="gesture_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="gesture_version@@GESTURE_1.0">
      <return type-id="8f92235e" />
    </function-decl>
  </abi-instr>
</abi-corpus>