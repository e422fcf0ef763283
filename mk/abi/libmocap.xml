<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libmocap.so.1">
  <elf-function-symbols>
    <elf-symbol name="mocap_attitude_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_attitude_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_attitude_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_attitude_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_attitude_record" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_attitude_update" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_compose" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_push" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_author_wait" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_finish" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_avatar_push" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_load" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_load_memory" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_plot" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_request" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_save" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_save_memory" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_blend_space_weights" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_arrays_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_bones" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_change_space" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_fill_gaps" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_find_joint" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_fit_skeleton" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_guess_handedness" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_guess_space" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_join" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_loop" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_make_right_handed" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_mirror" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_place" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_pose" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_pose_at" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_pose_to_world" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_positions" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_positions_at" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_read" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_read_memory" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_rename" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_resample" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_rests_like" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_retarget" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_retarget_with" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_send" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_smooth" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_trim" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_untracked_part" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_write" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_clip_write_memory" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_push" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_decoder_tick" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_encoder_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_encoder_encode" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_encoder_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_exercise_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_exercise_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_calibrate" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_joint" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_limbs" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_locate" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_update" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_figure_use_room" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_follow_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_format_of_output" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_graph_create" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_graph_follow" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_graph_free" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_graph_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_is_address" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_is_camera" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_is_manifest" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_count" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_gather" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_get_entry" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_manifest_read" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_menu_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_menu_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_menu_read" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_mixer_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_mixer_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_mixer_rewind" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_mixer_step" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_parameter_name" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_path_read" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_performance_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_performance_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_performance_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_performance_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_place_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_create" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_free" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_get_frame" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_get_sighting" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_pose_tracker_push" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_protocol_name" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_read_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_recorder_add" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_recorder_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_recorder_create_live" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_recorder_finish" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_recorder_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_registration_blend" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_registration_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_registration_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_registration_get_info" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_retarget_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_retargeter_apply" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_retargeter_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_retargeter_create_with" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_retargeter_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_scheme_name" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_send_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_advance" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_finish" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_free" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_get_info" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_get_sighting" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_open" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_source_options_init" version="MOCAP_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_stream_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_stream_get_frame" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_stream_next" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_stream_open" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_version" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_view_create" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_view_draw" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_view_free" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_view_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="mocap_write_options_init" version="MOCAP_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="filter.c" language="LANG_C11">
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="12288" id="03a4ed2c">
      <subrange length="1536" type-id="f0981eeb" id="3ec7c3c4" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="4096" id="9b924fd5">
      <subrange length="512" type-id="f0981eeb" id="c11630dd" />
    </array-type-def>
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <type-decl name="float" size-in-bits="32" id="a6c45d85" />
    <type-decl name="int" size-in-bits="32" id="95e97e5e" />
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
    <class-decl name="mocap_attitude_info" size-in-bits="448" is-struct="yes" visibility="default" id="1ff76c63">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="rotation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="gyro_bias" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="is_at_rest" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="is_field_disturbed" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="times_lost" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_attitude_options" size-in-bits="128" is-struct="yes" visibility="default" id="f03afd13">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="latency" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="airbend_error" type-id="6ef04555" id="b3b27daa" />
    <typedef-decl name="airbend_quat" type-id="f4095b9a" id="8e8ac543" />
    <typedef-decl name="airbend_status" type-id="3ff5601b" id="53f1d006" />
    <typedef-decl name="airbend_vec3" type-id="36da91fe" id="5946cd0f" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <typedef-decl name="mocap_attitude" type-id="bd88be22" id="0597ca2b" />
    <typedef-decl name="mocap_attitude_info" type-id="1ff76c63" id="8dc0e380" />
    <typedef-decl name="mocap_attitude_options" type-id="f03afd13" id="0c0c91e2" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <pointer-type-def type-id="b3b27daa" size-in-bits="64" id="63c31b55" />
    <qualified-type-def type-id="5946cd0f" const="yes" id="7e62d6df" />
    <pointer-type-def type-id="7e62d6df" size-in-bits="64" id="ea9863af" />
    <qualified-type-def type-id="0597ca2b" const="yes" id="af21427b" />
    <pointer-type-def type-id="af21427b" size-in-bits="64" id="025b6583" />
    <qualified-type-def type-id="0c0c91e2" const="yes" id="2e35e272" />
    <pointer-type-def type-id="2e35e272" size-in-bits="64" id="16d35088" />
    <pointer-type-def type-id="0597ca2b" size-in-bits="64" id="e9aaa6f0" />
    <pointer-type-def type-id="e9aaa6f0" size-in-bits="64" id="b1a4a92e" />
    <pointer-type-def type-id="8dc0e380" size-in-bits="64" id="d3992c53" />
    <pointer-type-def type-id="0c0c91e2" size-in-bits="64" id="77d41b63" />
    <type-decl name="void" id="48b5725f" />
    <class-decl name="mocap_attitude" is-struct="yes" visibility="default" is-declaration-only="yes" id="bd88be22" />
    <function-decl name="mocap_attitude_options_init" mangled-name="mocap_attitude_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_options_init@@MOCAP_1.0">
      <parameter type-id="77d41b63" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_attitude_create" mangled-name="mocap_attitude_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_create@@MOCAP_1.0">
      <parameter type-id="16d35088" name="options" />
      <parameter type-id="b1a4a92e" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_attitude_update" mangled-name="mocap_attitude_update" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_update@@MOCAP_1.0">
      <parameter type-id="e9aaa6f0" name="filter" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="ea9863af" name="gyro" />
      <parameter type-id="ea9863af" name="accel" />
      <parameter type-id="ea9863af" name="mag" />
      <return type-id="8e8ac543" />
    </function-decl>
    <function-decl name="mocap_attitude_get_info" mangled-name="mocap_attitude_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_get_info@@MOCAP_1.0">
      <parameter type-id="025b6583" name="filter" />
      <parameter type-id="d3992c53" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_attitude_free" mangled-name="mocap_attitude_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_free@@MOCAP_1.0">
      <parameter type-id="e9aaa6f0" name="filter" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="record.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <typedef-decl name="mocap_recorder" type-id="71fc047a" id="9201e4f7" />
    <typedef-decl name="mocap_sensors" type-id="3ff5601b" id="8f5b16a4" />
    <typedef-decl name="mocap_stop_fn" type-id="9b3b543e" id="e481b50e" />
    <typedef-decl name="mocap_stream" type-id="4404370c" id="424f7259" />
    <pointer-type-def type-id="9201e4f7" size-in-bits="64" id="7bb9f628" />
    <pointer-type-def type-id="e481b50e" size-in-bits="64" id="34307b71" />
    <pointer-type-def type-id="424f7259" size-in-bits="64" id="32063aca" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <class-decl name="mocap_attitude" is-struct="yes" visibility="default" is-declaration-only="yes" id="bd88be23" />
    <class-decl name="mocap_recorder" is-struct="yes" visibility="default" is-declaration-only="yes" id="71fc047a" />
    <class-decl name="mocap_stream" is-struct="yes" visibility="default" is-declaration-only="yes" id="4404370c" />
    <function-decl name="mocap_attitude_record" mangled-name="mocap_attitude_record" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_attitude_record@@MOCAP_1.1">
      <parameter type-id="e9aaa6f0" name="filter" />
      <parameter type-id="32063aca" name="from" />
      <parameter type-id="8f5b16a4" name="ignored" />
      <parameter type-id="7bb9f628" name="to" />
      <parameter type-id="34307b71" name="should_stop" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="9b3b543e">
      <parameter type-id="eaa32e2f" />
      <return type-id="c894953d" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="author.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="56" id="4e02d0a6">
      <subrange length="7" type-id="f0981eeb" id="16fc326e" />
    </array-type-def>
    <enum-decl name="role" id="952a4630">
      <underlying-type type-id="9cac1fee" />
    </enum-decl>
    <class-decl name="channel_order" is-struct="yes" visibility="default" id="000eb12b" is-declaration-only="yes">
      </class-decl>
    <class-decl name="mocap_author_info" size-in-bits="320" is-struct="yes" visibility="default" id="c92226cc">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="state" type-id="481665cc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="accepted" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="motion_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="outcome" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="choices" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" id="3b379b52" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="channel_order" type-id="000eb12b" id="6e2f9bc8" />
    <typedef-decl name="mocap_author" type-id="8540944f" id="762ce3da" />
    <typedef-decl name="mocap_author_info" type-id="c92226cc" id="4d67198b" />
    <typedef-decl name="mocap_axis" type-id="3ff5601b" id="69569040" />
    <typedef-decl name="mocap_clip" type-id="3b379b52" id="28fbd9bf" />
    <typedef-decl name="mocap_kind" type-id="3ff5601b" id="3894d99f" />
    <typedef-decl name="mocap_menu" type-id="1203992b" id="e64c5b56" />
    <typedef-decl name="mocap_menu_state" type-id="3ff5601b" id="481665cc" />
    <typedef-decl name="quat" type-id="8e8ac543" id="029c1d53" />
    <typedef-decl name="role" type-id="952a4630" id="0e797f94" />
    <typedef-decl name="vec3" type-id="5946cd0f" id="325d25bf" />
    <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
    <pointer-type-def type-id="6e2f9bc8" size-in-bits="64" id="bbe9379b" />
    <pointer-type-def type-id="a84c031d" size-in-bits="64" id="26a90f95" />
    <pointer-type-def type-id="26a90f95" size-in-bits="64" id="9b23c9ad" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <pointer-type-def type-id="80f4b756" size-in-bits="64" id="7d3cd834" />
    <qualified-type-def type-id="762ce3da" const="yes" id="386def0a" />
    <pointer-type-def type-id="386def0a" size-in-bits="64" id="f50f6f60" />
    <qualified-type-def type-id="e64c5b56" const="yes" id="9e195346" />
    <pointer-type-def type-id="9e195346" size-in-bits="64" id="4dde5304" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="3ff5601b" size-in-bits="64" id="4aafb922" />
    <pointer-type-def type-id="762ce3da" size-in-bits="64" id="e3137ca7" />
    <pointer-type-def type-id="e3137ca7" size-in-bits="64" id="04ad11f7" />
    <pointer-type-def type-id="4d67198b" size-in-bits="64" id="7c76554a" />
    <pointer-type-def type-id="28fbd9bf" size-in-bits="64" id="7c882690" />
    <pointer-type-def type-id="7c882690" size-in-bits="64" id="c454f6ce" />
    <pointer-type-def type-id="029c1d53" size-in-bits="64" id="1d4049dc" />
    <pointer-type-def type-id="0e797f94" size-in-bits="64" id="61bc0649" />
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <pointer-type-def type-id="325d25bf" size-in-bits="64" id="9102fad8" />
    <class-decl name="mocap_menu" is-struct="yes" visibility="default" is-declaration-only="yes" id="1203992b" />
    <class-decl name="mocap_author" is-struct="yes" visibility="default" is-declaration-only="yes" id="8540944f" />
    <function-decl name="mocap_author_create" mangled-name="mocap_author_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_create@@MOCAP_1.0">
      <parameter type-id="4dde5304" name="menu" />
      <parameter type-id="04ad11f7" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_author_free" mangled-name="mocap_author_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_free@@MOCAP_1.0">
      <parameter type-id="e3137ca7" name="author" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_author_push" mangled-name="mocap_author_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_push@@MOCAP_1.0">
      <parameter type-id="e3137ca7" name="author" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="80f4b756" name="gesture" />
      <parameter type-id="a0eb0f08" name="confidence" />
      <parameter type-id="a0eb0f08" name="magnitude" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_author_wait" mangled-name="mocap_author_wait" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_wait@@MOCAP_1.0">
      <parameter type-id="e3137ca7" name="author" />
      <parameter type-id="a0eb0f08" name="time" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_author_get_info" mangled-name="mocap_author_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_get_info@@MOCAP_1.0">
      <parameter type-id="f50f6f60" name="author" />
      <parameter type-id="7c76554a" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_author_compose" mangled-name="mocap_author_compose" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_author_compose@@MOCAP_1.0">
      <parameter type-id="f50f6f60" name="author" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="menu_read.c" language="LANG_C11">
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
    <class-decl name="mocap_menu_options" size-in-bits="384" is-struct="yes" visibility="default" id="16c340e2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="gestures" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="gesture_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="reading" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_read_options" size-in-bits="1344" is-struct="yes" visibility="default" id="9c0174b5">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="format" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="layout" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="skeleton" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="bvh_offsets" type-id="d953d3e0" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="min_visibility" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="metres_per_unit" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="up_axis" type-id="69569040" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="opening" type-id="8102f025" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="person" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="take" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="handedness" type-id="fb37d242" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1056">
        <var-decl name="reserved_2" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="time_unit" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="sensor_units" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="progress_user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_parallel_for_fn" type-id="0dcc6de4" id="c3db7468" />
    <typedef-decl name="airbend_progress_fn" type-id="7ee67639" id="e4fc8ddc" />
    <typedef-decl name="airbend_task_fn" type-id="609191f2" id="f1dd7a66" />
    <typedef-decl name="airbend_threads" type-id="fb558fb2" id="7f35b615" />
    <typedef-decl name="airbend_warning_fn" type-id="fda39aa9" id="5bdd0bfd" />
    <typedef-decl name="mocap_bvh_offsets" type-id="3ff5601b" id="d953d3e0" />
    <typedef-decl name="mocap_handedness" type-id="3ff5601b" id="fb37d242" />
    <typedef-decl name="mocap_menu_options" type-id="16c340e2" id="b70746cf" />
    <typedef-decl name="mocap_read_options" type-id="9c0174b5" id="ebf496d4" />
    <pointer-type-def type-id="c3db7468" size-in-bits="64" id="16cb9d5b" />
    <pointer-type-def type-id="e4fc8ddc" size-in-bits="64" id="df6e0dc7" />
    <pointer-type-def type-id="f1dd7a66" size-in-bits="64" id="7d19c26d" />
    <pointer-type-def type-id="5bdd0bfd" size-in-bits="64" id="6d9ce03e" />
    <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
    <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
    <qualified-type-def type-id="b70746cf" const="yes" id="2fae773f" />
    <pointer-type-def type-id="2fae773f" size-in-bits="64" id="24a5760f" />
    <qualified-type-def type-id="ebf496d4" const="yes" id="a27a0f84" />
    <pointer-type-def type-id="a27a0f84" size-in-bits="64" id="7426aeea" />
    <pointer-type-def type-id="e64c5b56" size-in-bits="64" id="6603d09b" />
    <pointer-type-def type-id="6603d09b" size-in-bits="64" id="490186a3" />
    <pointer-type-def type-id="b70746cf" size-in-bits="64" id="199c15f0" />
    <pointer-type-def type-id="fda39aa9" size-in-bits="64" id="8102f025" />
    <function-decl name="mocap_menu_options_init" mangled-name="mocap_menu_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_menu_options_init@@MOCAP_1.0">
      <parameter type-id="199c15f0" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_menu_read" mangled-name="mocap_menu_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_menu_read@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="24a5760f" name="options" />
      <parameter type-id="490186a3" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_menu_free" mangled-name="mocap_menu_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_menu_free@@MOCAP_1.0">
      <parameter type-id="6603d09b" name="menu" />
      <return type-id="48b5725f" />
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
  <abi-instr address-size="64" path="avatar.c" language="LANG_C11">
    <class-decl name="mocap_avatar_info" size-in-bits="768" is-struct="yes" visibility="default" id="48055d96">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="skeleton" type-id="7a6e895f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="cue_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="template_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="templates" type-id="82c16c4e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="template_lengths" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="search_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="weights" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="window" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="match_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="windows" type-id="ee21e71c" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_avatar_match" size-in-bits="128" is-struct="yes" visibility="default" id="95f14faf">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="index" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="frame" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_avatar_options" size-in-bits="704" is-struct="yes" visibility="default" id="7e788848">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="delay" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="fade" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="follow" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="mirror_library" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="keep_poses" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="take_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="match" type-id="7e8ec0d2" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="on_pose" type-id="da289066" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_avatar_pose" size-in-bits="320" is-struct="yes" visibility="default" id="f99edc4b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="translations" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="rotations" type-id="086b211b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="sources" type-id="18dfef2e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_avatar_source" size-in-bits="256" is-struct="yes" visibility="default" id="1f00c12b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="take" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="weight" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="mirrored" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="tracked" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_frame" size-in-bits="640" is-struct="yes" visibility="default" id="0cde4171">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="flags" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="joint_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="positions" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="channel_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="channel_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="channels" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="person" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="tracker" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_avatar" type-id="43a18e1d" id="e93eff30" />
    <typedef-decl name="mocap_avatar_info" type-id="48055d96" id="06e95bad" />
    <typedef-decl name="mocap_avatar_match" type-id="95f14faf" id="94b44c9e" />
    <typedef-decl name="mocap_avatar_match_fn" type-id="711092af" id="73986a13" />
    <typedef-decl name="mocap_avatar_options" type-id="7e788848" id="620f4f8d" />
    <typedef-decl name="mocap_avatar_pose" type-id="f99edc4b" id="73db9c8c" />
    <typedef-decl name="mocap_avatar_pose_fn" type-id="7950f55c" id="f9ee6449" />
    <typedef-decl name="mocap_avatar_source" type-id="1f00c12b" id="373863a0" />
    <typedef-decl name="mocap_frame" type-id="0cde4171" id="7f06bd52" />
    <qualified-type-def type-id="8e8ac543" const="yes" id="511c3773" />
    <pointer-type-def type-id="511c3773" size-in-bits="64" id="086b211b" />
    <qualified-type-def type-id="086b211b" const="yes" id="b1694b10" />
    <pointer-type-def type-id="b1694b10" size-in-bits="64" id="82c16c4e" />
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <qualified-type-def type-id="e93eff30" const="yes" id="a9093620" />
    <pointer-type-def type-id="a9093620" size-in-bits="64" id="238011be" />
    <qualified-type-def type-id="620f4f8d" const="yes" id="4341797d" />
    <pointer-type-def type-id="4341797d" size-in-bits="64" id="371203f5" />
    <qualified-type-def type-id="73db9c8c" const="yes" id="1974d5bc" />
    <pointer-type-def type-id="1974d5bc" size-in-bits="64" id="a8ec3b22" />
    <qualified-type-def type-id="373863a0" const="yes" id="d12608f0" />
    <pointer-type-def type-id="d12608f0" size-in-bits="64" id="18dfef2e" />
    <qualified-type-def type-id="28fbd9bf" const="yes" id="de4e68af" />
    <pointer-type-def type-id="de4e68af" size-in-bits="64" id="7a6e895f" />
    <qualified-type-def type-id="7a6e895f" const="yes" id="29af736c" />
    <pointer-type-def type-id="29af736c" size-in-bits="64" id="e5327732" />
    <qualified-type-def type-id="7f06bd52" const="yes" id="868e0b22" />
    <pointer-type-def type-id="868e0b22" size-in-bits="64" id="d99b5d98" />
    <qualified-type-def type-id="b59d7dce" const="yes" id="d0fa5dde" />
    <pointer-type-def type-id="d0fa5dde" size-in-bits="64" id="ee21e71c" />
    <pointer-type-def type-id="e93eff30" size-in-bits="64" id="6e06035d" />
    <pointer-type-def type-id="6e06035d" size-in-bits="64" id="aa777455" />
    <pointer-type-def type-id="06e95bad" size-in-bits="64" id="24a3212c" />
    <pointer-type-def type-id="94b44c9e" size-in-bits="64" id="2174b957" />
    <pointer-type-def type-id="73986a13" size-in-bits="64" id="7e8ec0d2" />
    <pointer-type-def type-id="620f4f8d" size-in-bits="64" id="85990b5e" />
    <pointer-type-def type-id="f9ee6449" size-in-bits="64" id="da289066" />
    <class-decl name="mocap_avatar" is-struct="yes" visibility="default" is-declaration-only="yes" id="43a18e1d" />
    <function-decl name="mocap_avatar_options_init" mangled-name="mocap_avatar_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_options_init@@MOCAP_1.0">
      <parameter type-id="85990b5e" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_avatar_free" mangled-name="mocap_avatar_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_free@@MOCAP_1.0">
      <parameter type-id="6e06035d" name="avatar" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_avatar_create" mangled-name="mocap_avatar_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_create@@MOCAP_1.0">
      <parameter type-id="e5327732" name="takes" />
      <parameter type-id="b59d7dce" name="take_count" />
      <parameter type-id="7a6e895f" name="sample" />
      <parameter type-id="371203f5" name="options" />
      <parameter type-id="aa777455" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_avatar_get_info" mangled-name="mocap_avatar_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_get_info@@MOCAP_1.0">
      <parameter type-id="238011be" name="avatar" />
      <parameter type-id="24a3212c" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_avatar_push" mangled-name="mocap_avatar_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_push@@MOCAP_1.0">
      <parameter type-id="6e06035d" name="avatar" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_avatar_finish" mangled-name="mocap_avatar_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_avatar_finish@@MOCAP_1.0">
      <parameter type-id="6e06035d" name="avatar" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="7950f55c">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="a8ec3b22" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="711092af">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="086b211b" />
      <parameter type-id="2174b957" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="inputs.c" language="LANG_C11">
    <class-decl name="mocap_blend_options" size-in-bits="512" is-struct="yes" visibility="default" id="b2bdc8a6">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="compare" type-id="08ef897e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="tolerance" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="transition" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="drop_unlike" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="from_origin" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_blend_options" type-id="b2bdc8a6" id="9f961b61" />
    <typedef-decl name="mocap_compare_fn" type-id="ec64ef3b" id="38659bbd" />
    <pointer-type-def type-id="9f961b61" size-in-bits="64" id="2576cc8c" />
    <pointer-type-def type-id="38659bbd" size-in-bits="64" id="08ef897e" />
    <function-decl name="mocap_blend_options_init" mangled-name="mocap_blend_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_options_init@@MOCAP_1.0">
      <parameter type-id="2576cc8c" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="ec64ef3b">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="ea9863af" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="ea9863af" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="join.c" language="LANG_C11">
    <qualified-type-def type-id="9f961b61" const="yes" id="7b873691" />
    <pointer-type-def type-id="7b873691" size-in-bits="64" id="30db2861" />
    <function-decl name="mocap_clip_join" mangled-name="mocap_clip_join" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_join@@MOCAP_1.0">
      <parameter type-id="e5327732" name="clips" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="30db2861" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="measure.c" language="LANG_C11">
    <typedef-decl name="mocap_parameter" type-id="3ff5601b" id="b228cda4" />
    <function-decl name="mocap_parameter_name" mangled-name="mocap_parameter_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_parameter_name@@MOCAP_1.0">
      <parameter type-id="b228cda4" name="parameter" />
      <return type-id="80f4b756" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="mixer.c" language="LANG_C11">
    <typedef-decl name="mocap_mixer" type-id="d748a17d" id="02d1360e" />
    <typedef-decl name="mocap_registration" type-id="4f4e4f95" id="ed7bca84" />
    <qualified-type-def type-id="ed7bca84" const="yes" id="d7a5e074" />
    <pointer-type-def type-id="d7a5e074" size-in-bits="64" id="d82033fa" />
    <pointer-type-def type-id="02d1360e" size-in-bits="64" id="6fffe2bd" />
    <pointer-type-def type-id="6fffe2bd" size-in-bits="64" id="e6d1b3b5" />
    <class-decl name="mocap_registration" is-struct="yes" visibility="default" is-declaration-only="yes" id="4f4e4f95" />
    <class-decl name="mocap_mixer" is-struct="yes" visibility="default" is-declaration-only="yes" id="d748a17d" />
    <function-decl name="mocap_mixer_create" mangled-name="mocap_mixer_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_mixer_create@@MOCAP_1.0">
      <parameter type-id="d82033fa" name="registration" />
      <parameter type-id="e6d1b3b5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_mixer_step" mangled-name="mocap_mixer_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_mixer_step@@MOCAP_1.0">
      <parameter type-id="6fffe2bd" name="mixer" />
      <parameter type-id="bc47ccdc" name="weights" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <parameter type-id="9102fad8" name="translations" />
      <parameter type-id="1d4049dc" name="rotations" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_mixer_rewind" mangled-name="mocap_mixer_rewind" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_mixer_rewind@@MOCAP_1.0">
      <parameter type-id="6fffe2bd" name="mixer" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_mixer_free" mangled-name="mocap_mixer_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_mixer_free@@MOCAP_1.0">
      <parameter type-id="6fffe2bd" name="mixer" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_registration_blend" mangled-name="mocap_registration_blend" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_registration_blend@@MOCAP_1.0">
      <parameter type-id="d82033fa" name="registration" />
      <parameter type-id="bc47ccdc" name="weights" />
      <parameter type-id="b59d7dce" name="key_count" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="plot.c" language="LANG_C11">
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
    <typedef-decl name="mocap_blend_space" type-id="5270b75e" id="405085a9" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <pointer-type-def type-id="8943790e" size-in-bits="64" id="fc8ef1e5" />
    <qualified-type-def type-id="405085a9" const="yes" id="b75b8039" />
    <pointer-type-def type-id="b75b8039" size-in-bits="64" id="b80a9de9" />
    <pointer-type-def type-id="b96825af" size-in-bits="64" id="ae3e8ca6" />
    <class-decl name="mocap_blend_space" is-struct="yes" visibility="default" is-declaration-only="yes" id="5270b75e" />
    <function-decl name="mocap_blend_space_plot" mangled-name="mocap_blend_space_plot" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_plot@@MOCAP_1.1">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="bc47ccdc" name="target" />
      <parameter type-id="bc47ccdc" name="reached" />
      <parameter type-id="fc8ef1e5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="registration.c" language="LANG_C11">
    <class-decl name="mocap_registration_info" size-in-bits="256" is-struct="yes" visibility="default" id="46be0c3e">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="example_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="skeleton" type-id="7a6e895f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_registration_info" type-id="46be0c3e" id="ec1d4159" />
    <pointer-type-def type-id="ed7bca84" size-in-bits="64" id="05882675" />
    <pointer-type-def type-id="05882675" size-in-bits="64" id="1454678d" />
    <pointer-type-def type-id="ec1d4159" size-in-bits="64" id="88242694" />
    <function-decl name="mocap_registration_create" mangled-name="mocap_registration_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_registration_create@@MOCAP_1.0">
      <parameter type-id="e5327732" name="clips" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="30db2861" name="options" />
      <parameter type-id="1454678d" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_registration_get_info" mangled-name="mocap_registration_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_registration_get_info@@MOCAP_1.0">
      <parameter type-id="d82033fa" name="registration" />
      <parameter type-id="88242694" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_registration_free" mangled-name="mocap_registration_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_registration_free@@MOCAP_1.0">
      <parameter type-id="05882675" name="registration" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="request.c" language="LANG_C11">
    <function-decl name="mocap_blend_space_weights" mangled-name="mocap_blend_space_weights" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_weights@@MOCAP_1.0">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="bc47ccdc" name="target" />
      <parameter type-id="361f7a7d" name="weights" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_blend_space_request" mangled-name="mocap_blend_space_request" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_request@@MOCAP_1.0">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="bc47ccdc" name="target" />
      <parameter type-id="361f7a7d" name="reached" />
      <parameter type-id="361f7a7d" name="weights" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="sample.c" language="LANG_C11">
    <class-decl name="mocap_blend_space_options" size-in-bits="960" is-struct="yes" visibility="default" id="91f77e67">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="parameters" type-id="9463495a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="parameter_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="measure" type-id="cb26b0e1" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="measure_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="reach_joint" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="samples" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="corrections" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_blend_space_options" type-id="91f77e67" id="daef07cc" />
    <typedef-decl name="mocap_measure_fn" type-id="13e026c6" id="ed63a758" />
    <qualified-type-def type-id="daef07cc" const="yes" id="6ab6231c" />
    <pointer-type-def type-id="6ab6231c" size-in-bits="64" id="32b96e02" />
    <qualified-type-def type-id="b228cda4" const="yes" id="8c715154" />
    <pointer-type-def type-id="8c715154" size-in-bits="64" id="9463495a" />
    <pointer-type-def type-id="405085a9" size-in-bits="64" id="93555884" />
    <pointer-type-def type-id="93555884" size-in-bits="64" id="9d5a99ea" />
    <pointer-type-def type-id="ed63a758" size-in-bits="64" id="cb26b0e1" />
    <function-decl name="mocap_blend_space_create" mangled-name="mocap_blend_space_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_create@@MOCAP_1.0">
      <parameter type-id="d82033fa" name="registration" />
      <parameter type-id="32b96e02" name="options" />
      <parameter type-id="9d5a99ea" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="13e026c6">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="7a6e895f" />
      <parameter type-id="361f7a7d" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="space.c" language="LANG_C11">
    <class-decl name="mocap_blend_space_info" size-in-bits="704" is-struct="yes" visibility="default" id="ed54e9e7">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="registration" type-id="d82033fa" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="parameters" type-id="9463495a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="parameter_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="dimensions" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="labels" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="reach_joint" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="sample_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="samples" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="low" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="high" type-id="bc47ccdc" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_blend_space_info" type-id="ed54e9e7" id="b55a413a" />
    <pointer-type-def type-id="b55a413a" size-in-bits="64" id="6910006f" />
    <pointer-type-def type-id="daef07cc" size-in-bits="64" id="d987ab8f" />
    <function-decl name="mocap_blend_space_options_init" mangled-name="mocap_blend_space_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_options_init@@MOCAP_1.0">
      <parameter type-id="d987ab8f" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_blend_space_get_info" mangled-name="mocap_blend_space_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_get_info@@MOCAP_1.0">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="6910006f" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_blend_space_free" mangled-name="mocap_blend_space_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_free@@MOCAP_1.0">
      <parameter type-id="93555884" name="space" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="store.c" language="LANG_C11">
    <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
    <function-decl name="mocap_blend_space_save" mangled-name="mocap_blend_space_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_save@@MOCAP_1.0">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_blend_space_save_memory" mangled-name="mocap_blend_space_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_save_memory@@MOCAP_1.1">
      <parameter type-id="b80a9de9" name="space" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_blend_space_load" mangled-name="mocap_blend_space_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_load@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="32b96e02" name="options" />
      <parameter type-id="9d5a99ea" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_blend_space_load_memory" mangled-name="mocap_blend_space_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_blend_space_load_memory@@MOCAP_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="32b96e02" name="options" />
      <parameter type-id="9d5a99ea" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="figure.c" language="LANG_C11">
    <class-decl name="mocap_figure_options" size-in-bits="192" is-struct="yes" visibility="default" id="2ad0a8a9">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="place" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="height" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_limb" size-in-bits="224" is-struct="yes" visibility="default" id="249e5d68">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="from" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="to" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="radius" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_room" size-in-bits="480" is-struct="yes" visibility="default" id="7831bccf">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="fit" type-id="50683af2" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="home" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="place" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="turn" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="scale" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="low" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="high" type-id="5946cd0f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_figure" type-id="8aed1d14" id="b744e0c5" />
    <typedef-decl name="mocap_figure_options" type-id="2ad0a8a9" id="aa348960" />
    <typedef-decl name="mocap_limb" type-id="249e5d68" id="f3bde9d5" />
    <typedef-decl name="mocap_room" type-id="7831bccf" id="f623819e" />
    <typedef-decl name="mocap_room_fit" type-id="3ff5601b" id="50683af2" />
    <qualified-type-def type-id="b744e0c5" const="yes" id="c562e655" />
    <pointer-type-def type-id="c562e655" size-in-bits="64" id="39b0d9ed" />
    <qualified-type-def type-id="aa348960" const="yes" id="efdda7f0" />
    <pointer-type-def type-id="efdda7f0" size-in-bits="64" id="73ef3c2e" />
    <pointer-type-def type-id="b744e0c5" size-in-bits="64" id="910144f2" />
    <pointer-type-def type-id="910144f2" size-in-bits="64" id="1cff6008" />
    <pointer-type-def type-id="aa348960" size-in-bits="64" id="7b25a621" />
    <pointer-type-def type-id="f3bde9d5" size-in-bits="64" id="3360c6de" />
    <pointer-type-def type-id="f623819e" size-in-bits="64" id="1de50997" />
    <class-decl name="mocap_figure" is-struct="yes" visibility="default" is-declaration-only="yes" id="8aed1d14" />
    <function-decl name="mocap_figure_options_init" mangled-name="mocap_figure_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_options_init@@MOCAP_1.0">
      <parameter type-id="7b25a621" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_figure_create" mangled-name="mocap_figure_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_create@@MOCAP_1.0">
      <parameter type-id="73ef3c2e" name="options" />
      <parameter type-id="1cff6008" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_figure_free" mangled-name="mocap_figure_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_free@@MOCAP_1.0">
      <parameter type-id="910144f2" name="figure" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_figure_use_room" mangled-name="mocap_figure_use_room" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_use_room@@MOCAP_1.1">
      <parameter type-id="910144f2" name="figure" />
      <parameter type-id="1de50997" name="room" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_figure_locate" mangled-name="mocap_figure_locate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_locate@@MOCAP_1.1">
      <parameter type-id="39b0d9ed" name="figure" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="5946cd0f" />
    </function-decl>
    <function-decl name="mocap_figure_calibrate" mangled-name="mocap_figure_calibrate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_calibrate@@MOCAP_1.1">
      <parameter type-id="910144f2" name="figure" />
      <parameter type-id="5946cd0f" name="place" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_figure_update" mangled-name="mocap_figure_update" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_update@@MOCAP_1.0">
      <parameter type-id="910144f2" name="figure" />
      <parameter type-id="d99b5d98" name="frame" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_figure_limbs" mangled-name="mocap_figure_limbs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_limbs@@MOCAP_1.0">
      <parameter type-id="39b0d9ed" name="figure" />
      <parameter type-id="3360c6de" name="limbs" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="mocap_figure_joint" mangled-name="mocap_figure_joint" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_figure_joint@@MOCAP_1.0">
      <parameter type-id="39b0d9ed" name="figure" />
      <parameter type-id="80f4b756" name="name" />
      <return type-id="5946cd0f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="fit.c" language="LANG_C11">
    <function-decl name="mocap_clip_fit_skeleton" mangled-name="mocap_clip_fit_skeleton" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_fit_skeleton@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="points" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="links.c" language="LANG_C11">
    <class-decl name="mocap_bone" size-in-bits="64" is-struct="yes" visibility="default" id="9a510dba">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="from" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="to" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_bone" type-id="9a510dba" id="d40430b3" />
    <pointer-type-def type-id="d40430b3" size-in-bits="64" id="24c65bf8" />
    <function-decl name="mocap_clip_bones" mangled-name="mocap_clip_bones" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_bones@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="24c65bf8" name="bones" />
      <return type-id="b59d7dce" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="rest.c" language="LANG_C11">
    <function-decl name="mocap_clip_rests_like" mangled-name="mocap_clip_rests_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_rests_like@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="7a6e895f" name="other" />
      <return type-id="c894953d" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="retarget.c" language="LANG_C11">
    <class-decl name="mocap_retarget_options" size-in-bits="256" is-struct="yes" visibility="default" id="61871c45">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="bone_map" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="reference_pose" type-id="7a6e895f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="feet" type-id="404a8111" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_feet" type-id="3ff5601b" id="404a8111" />
    <typedef-decl name="mocap_retarget_options" type-id="61871c45" id="2dcdbe78" />
    <qualified-type-def type-id="2dcdbe78" const="yes" id="1bf01e88" />
    <pointer-type-def type-id="1bf01e88" size-in-bits="64" id="9d003906" />
    <function-decl name="mocap_clip_retarget_with" mangled-name="mocap_clip_retarget_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_retarget_with@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="source" />
      <parameter type-id="7a6e895f" name="target" />
      <parameter type-id="9d003906" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_retarget" mangled-name="mocap_clip_retarget" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_retarget@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="source" />
      <parameter type-id="7a6e895f" name="target" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="retargeter.c" language="LANG_C11">
    <typedef-decl name="mocap_retargeter" type-id="3e4f56cf" id="6ff0167e" />
    <qualified-type-def type-id="029c1d53" const="yes" id="9d7cbd43" />
    <pointer-type-def type-id="9d7cbd43" size-in-bits="64" id="545e2c4b" />
    <qualified-type-def type-id="325d25bf" const="yes" id="6838c50f" />
    <pointer-type-def type-id="6838c50f" size-in-bits="64" id="365e593f" />
    <pointer-type-def type-id="2dcdbe78" size-in-bits="64" id="9d324595" />
    <pointer-type-def type-id="6ff0167e" size-in-bits="64" id="d0914f67" />
    <pointer-type-def type-id="d0914f67" size-in-bits="64" id="a1bfd637" />
    <class-decl name="mocap_retargeter" is-struct="yes" visibility="default" is-declaration-only="yes" id="3e4f56cf" />
    <function-decl name="mocap_retarget_options_init" mangled-name="mocap_retarget_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_retarget_options_init@@MOCAP_1.1">
      <parameter type-id="9d324595" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_retargeter_free" mangled-name="mocap_retargeter_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_retargeter_free@@MOCAP_1.0">
      <parameter type-id="d0914f67" name="retargeter" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_retargeter_create_with" mangled-name="mocap_retargeter_create_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_retargeter_create_with@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="source" />
      <parameter type-id="7a6e895f" name="target" />
      <parameter type-id="9d003906" name="options" />
      <parameter type-id="a1bfd637" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_retargeter_create" mangled-name="mocap_retargeter_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_retargeter_create@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="source" />
      <parameter type-id="7a6e895f" name="target" />
      <parameter type-id="a1bfd637" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_retargeter_apply" mangled-name="mocap_retargeter_apply" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_retargeter_apply@@MOCAP_1.0">
      <parameter type-id="d0914f67" name="retargeter" />
      <parameter type-id="365e593f" name="source_translations" />
      <parameter type-id="545e2c4b" name="source_rotations" />
      <parameter type-id="9102fad8" name="translations" />
      <parameter type-id="1d4049dc" name="rotations" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="clip.c" language="LANG_C11">
    <class-decl name="mocap_clip_info" size-in-bits="1344" is-struct="yes" visibility="default" id="462d74d3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="kind" type-id="3894d99f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="up_axis" type-id="69569040" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="metres_per_unit" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="channel_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="duration" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="times" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="format" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="scheme" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="joint_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="joint_roles" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="parents" type-id="1f526493" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="offsets" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="end_sites" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="channel_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="channels" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="take_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="take_starts" type-id="ee21e71c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="handedness" type-id="fb37d242" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1312">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_clip_info" type-id="462d74d3" id="ae30bb3c" />
    <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
    <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
    <qualified-type-def type-id="3ff5601b" const="yes" id="922df12b" />
    <pointer-type-def type-id="922df12b" size-in-bits="64" id="1f526493" />
    <pointer-type-def type-id="ae30bb3c" size-in-bits="64" id="66c24833" />
    <function-decl name="mocap_clip_free" mangled-name="mocap_clip_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_free@@MOCAP_1.0">
      <parameter type-id="7c882690" name="clip" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_find_joint" mangled-name="mocap_clip_find_joint" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_find_joint@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="name_or_role" />
      <return type-id="3ff5601b" />
    </function-decl>
    <function-decl name="mocap_clip_get_info" mangled-name="mocap_clip_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_get_info@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="66c24833" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="create.c" language="LANG_C11">
    <class-decl name="mocap_clip_arrays" size-in-bits="1152" is-struct="yes" visibility="default" id="25adab85">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="frame_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="times" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="joint_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="joint_roles" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="parents" type-id="1f526493" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="offsets" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="end_sites" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="positions" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="rotations" type-id="086b211b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="channel_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="channel_names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="channels" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="metres_per_unit" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="up_axis" type-id="69569040" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1056">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="is_right_handed" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1120">
        <var-decl name="reserved_2" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_clip_arrays" type-id="25adab85" id="ecedc42a" />
    <qualified-type-def type-id="ecedc42a" const="yes" id="65141e5a" />
    <pointer-type-def type-id="65141e5a" size-in-bits="64" id="8eabea50" />
    <pointer-type-def type-id="ecedc42a" size-in-bits="64" id="567c5235" />
    <function-decl name="mocap_clip_arrays_init" mangled-name="mocap_clip_arrays_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_arrays_init@@MOCAP_1.0">
      <parameter type-id="567c5235" name="arrays" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_create" mangled-name="mocap_clip_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_create@@MOCAP_1.0">
      <parameter type-id="8eabea50" name="arrays" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="pose.c" language="LANG_C11">
    <function-decl name="mocap_clip_pose_to_world" mangled-name="mocap_clip_pose_to_world" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_pose_to_world@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="9102fad8" name="translations" />
      <parameter type-id="1d4049dc" name="rotations" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_pose" mangled-name="mocap_clip_pose" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_pose@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="b59d7dce" name="frame" />
      <parameter type-id="9102fad8" name="translations" />
      <parameter type-id="1d4049dc" name="rotations" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_pose_at" mangled-name="mocap_clip_pose_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_pose_at@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="9102fad8" name="translations" />
      <parameter type-id="1d4049dc" name="rotations" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_positions" mangled-name="mocap_clip_positions" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_positions@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="b59d7dce" name="frame" />
      <parameter type-id="9102fad8" name="positions" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_positions_at" mangled-name="mocap_clip_positions_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_positions_at@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="9102fad8" name="positions" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_untracked_part" mangled-name="mocap_clip_untracked_part" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_untracked_part@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <return type-id="a0eb0f08" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="space.c" language="LANG_C11">
    <pointer-type-def type-id="69569040" size-in-bits="64" id="ce714305" />
    <function-decl name="mocap_clip_guess_space" mangled-name="mocap_clip_guess_space" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_guess_space@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="7408d286" name="metres_per_unit" />
      <parameter type-id="ce714305" name="up_axis" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_guess_handedness" mangled-name="mocap_clip_guess_handedness" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_guess_handedness@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <return type-id="fb37d242" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="loop.c" language="LANG_C11">
    <function-decl name="mocap_clip_loop" mangled-name="mocap_clip_loop" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_loop@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="shortest" />
      <parameter type-id="7408d286" name="span" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="place.c" language="LANG_C11">
    <class-decl name="mocap_place_options" size-in-bits="256" is-struct="yes" visibility="default" id="cd8b868e">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="heading" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="origin" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="in_place" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_place_options" type-id="cd8b868e" id="6415858d" />
    <qualified-type-def type-id="6415858d" const="yes" id="ac83e75d" />
    <pointer-type-def type-id="ac83e75d" size-in-bits="64" id="0aa56055" />
    <pointer-type-def type-id="6415858d" size-in-bits="64" id="1c7e0684" />
    <function-decl name="mocap_place_options_init" mangled-name="mocap_place_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_place_options_init@@MOCAP_1.1">
      <parameter type-id="1c7e0684" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_place" mangled-name="mocap_clip_place" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_place@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="0aa56055" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="clean.c" language="LANG_C11">
    <function-decl name="mocap_clip_smooth" mangled-name="mocap_clip_smooth" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_smooth@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_fill_gaps" mangled-name="mocap_clip_fill_gaps" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_fill_gaps@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="longest" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="mirror.c" language="LANG_C11">
    <function-decl name="mocap_clip_make_right_handed" mangled-name="mocap_clip_make_right_handed" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_make_right_handed@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_mirror" mangled-name="mocap_clip_mirror" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_mirror@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="rename.c" language="LANG_C11">
    <function-decl name="mocap_scheme_name" mangled-name="mocap_scheme_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_scheme_name@@MOCAP_1.0">
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="mocap_clip_rename" mangled-name="mocap_clip_rename" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_rename@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="scheme" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="space.c" language="LANG_C11">
    <function-decl name="mocap_clip_change_space" mangled-name="mocap_clip_change_space" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_change_space@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="metres_per_unit" />
      <parameter type-id="69569040" name="up_axis" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="time.c" language="LANG_C11">
    <function-decl name="mocap_clip_resample" mangled-name="mocap_clip_resample" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_resample@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="fps" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_trim" mangled-name="mocap_clip_trim" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_trim@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="a0eb0f08" name="start" />
      <parameter type-id="a0eb0f08" name="end" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="read.c" language="LANG_C11">
    <function-decl name="mocap_clip_read" mangled-name="mocap_clip_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_read@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="7426aeea" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_read_memory" mangled-name="mocap_clip_read_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_read_memory@@MOCAP_1.0">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="7426aeea" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="recorder.c" language="LANG_C11">
    <pointer-type-def type-id="7bb9f628" size-in-bits="64" id="c7be4526" />
    <function-decl name="mocap_recorder_create" mangled-name="mocap_recorder_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_recorder_create@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="c7be4526" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_recorder_create_live" mangled-name="mocap_recorder_create_live" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_recorder_create_live@@MOCAP_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="c7be4526" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_recorder_add" mangled-name="mocap_recorder_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_recorder_add@@MOCAP_1.0">
      <parameter type-id="7bb9f628" name="recorder" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_recorder_finish" mangled-name="mocap_recorder_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_recorder_finish@@MOCAP_1.0">
      <parameter type-id="7bb9f628" name="recorder" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_recorder_free" mangled-name="mocap_recorder_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_recorder_free@@MOCAP_1.0">
      <parameter type-id="7bb9f628" name="recorder" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="stream.c" language="LANG_C11">
    <pointer-type-def type-id="c894953d" size-in-bits="64" id="d8e6b335" />
    <qualified-type-def type-id="424f7259" const="yes" id="d8df4789" />
    <pointer-type-def type-id="d8df4789" size-in-bits="64" id="0a7dc599" />
    <pointer-type-def type-id="7f06bd52" size-in-bits="64" id="3a6334c9" />
    <pointer-type-def type-id="32063aca" size-in-bits="64" id="9fceaea0" />
    <function-decl name="mocap_stream_open" mangled-name="mocap_stream_open" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_stream_open@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="7426aeea" name="options" />
      <parameter type-id="9fceaea0" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_stream_next" mangled-name="mocap_stream_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_stream_next@@MOCAP_1.0">
      <parameter type-id="32063aca" name="stream" />
      <parameter type-id="d8e6b335" name="found" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_stream_get_frame" mangled-name="mocap_stream_get_frame" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_stream_get_frame@@MOCAP_1.0">
      <parameter type-id="0a7dc599" name="stream" />
      <parameter type-id="3a6334c9" name="frame" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_stream_free" mangled-name="mocap_stream_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_stream_free@@MOCAP_1.0">
      <parameter type-id="32063aca" name="stream" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="write.c" language="LANG_C11">
    <class-decl name="mocap_write_options" size-in-bits="384" is-struct="yes" visibility="default" id="d8d530ca">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="format" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="character" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="take_name" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_write_options" type-id="d8d530ca" id="8bb09a35" />
    <qualified-type-def type-id="8bb09a35" const="yes" id="8260b9c5" />
    <pointer-type-def type-id="8260b9c5" size-in-bits="64" id="2d44b33d" />
    <pointer-type-def type-id="8bb09a35" size-in-bits="64" id="1520f9b8" />
    <function-decl name="mocap_write_options_init" mangled-name="mocap_write_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_write_options_init@@MOCAP_1.0">
      <parameter type-id="1520f9b8" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_format_of_output" mangled-name="mocap_format_of_output" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_format_of_output@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="mocap_clip_write" mangled-name="mocap_clip_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_write@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="2d44b33d" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_clip_write_memory" mangled-name="mocap_clip_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_write_memory@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="2d44b33d" name="options" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="format.c" language="LANG_C11">
    <pointer-type-def type-id="ebf496d4" size-in-bits="64" id="63377325" />
    <function-decl name="mocap_read_options_init" mangled-name="mocap_read_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_read_options_init@@MOCAP_1.0">
      <parameter type-id="63377325" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="follow.c" language="LANG_C11">
    <class-decl name="graph_link" is-struct="yes" visibility="default" id="23afc8c0" is-declaration-only="yes">
      </class-decl>
    <class-decl name="graph_move" is-struct="yes" visibility="default" id="4adc5bbd" is-declaration-only="yes">
      </class-decl>
    <class-decl name="graph_node" is-struct="yes" visibility="default" id="83ae78dc" is-declaration-only="yes">
      </class-decl>
    <class-decl name="mocap_follow_info" size-in-bits="512" is-struct="yes" visibility="default" id="a01c0852">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="length" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="speed" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="worst" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="mean" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="metres_per_unit" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="transition_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="gait" type-id="384e0a3c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_follow_options" size-in-bits="320" is-struct="yes" visibility="default" id="653bf8e4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="speed" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="tolerance" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="gait" type-id="384e0a3c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="plot" type-id="fc8ef1e5" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_graph" is-struct="yes" visibility="default" id="5cfa43a8" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="graph_link" type-id="23afc8c0" id="57631971" />
    <typedef-decl name="graph_move" type-id="4adc5bbd" id="203d1efc" />
    <typedef-decl name="graph_node" type-id="83ae78dc" id="56897195" />
    <typedef-decl name="ground" type-id="c555e586" id="8fd781ff" />
    <typedef-decl name="loose_take" type-id="dcd0e789" id="e1cebc10" />
    <typedef-decl name="mocap_follow_info" type-id="a01c0852" id="74ee0311" />
    <typedef-decl name="mocap_follow_options" type-id="653bf8e4" id="f77107b1" />
    <typedef-decl name="mocap_gait" type-id="3ff5601b" id="384e0a3c" />
    <typedef-decl name="mocap_graph" type-id="5cfa43a8" id="25f055e3" />
    <qualified-type-def type-id="f77107b1" const="yes" id="b6354f21" />
    <pointer-type-def type-id="b6354f21" size-in-bits="64" id="e0eb6e51" />
    <qualified-type-def type-id="25f055e3" const="yes" id="2635c593" />
    <pointer-type-def type-id="2635c593" size-in-bits="64" id="dfa6423b" />
    <pointer-type-def type-id="57631971" size-in-bits="64" id="7b673a36" />
    <pointer-type-def type-id="56897195" size-in-bits="64" id="1a5ecf7a" />
    <pointer-type-def type-id="e1cebc10" size-in-bits="64" id="d39890a1" />
    <pointer-type-def type-id="74ee0311" size-in-bits="64" id="bc462940" />
    <pointer-type-def type-id="f77107b1" size-in-bits="64" id="96531fe2" />
    <class-decl name="ground" is-struct="yes" visibility="default" is-declaration-only="yes" id="c555e586" />
    <class-decl name="loose_take" is-struct="yes" visibility="default" is-declaration-only="yes" id="dcd0e789" />
    <function-decl name="mocap_follow_options_init" mangled-name="mocap_follow_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_follow_options_init@@MOCAP_1.1">
      <parameter type-id="96531fe2" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_graph_follow" mangled-name="mocap_graph_follow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_graph_follow@@MOCAP_1.1">
      <parameter type-id="dfa6423b" name="graph" />
      <parameter type-id="365e593f" name="points" />
      <parameter type-id="b59d7dce" name="point_count" />
      <parameter type-id="e0eb6e51" name="options" />
      <parameter type-id="bc462940" name="info" />
      <parameter type-id="b59d7dce" name="info_size" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="graph.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a0eb0f08" size-in-bits="128" id="a60463d4">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="b59d7dce" size-in-bits="128" id="355ea90d">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <class-decl name="mocap_graph_options" size-in-bits="384" is-struct="yes" visibility="default" id="2c18e1f5">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="meet" type-id="278e19b6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="mirror" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_meeting" size-in-bits="320" is-struct="yes" visibility="default" id="7610d91d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="takes" type-id="355ea90d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="times" type-id="a60463d4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="distance" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_graph_options" type-id="2c18e1f5" id="4cb9102a" />
    <typedef-decl name="mocap_meet_fn" type-id="5cab54fd" id="041e2e27" />
    <typedef-decl name="mocap_meeting" type-id="7610d91d" id="a77dd9be" />
    <typedef-decl name="mocap_meeting_fn" type-id="27ee1d7b" id="2db12173" />
    <qualified-type-def type-id="4cb9102a" const="yes" id="952a7c5a" />
    <pointer-type-def type-id="952a7c5a" size-in-bits="64" id="41e1e450" />
    <qualified-type-def type-id="a77dd9be" const="yes" id="2c95ea4e" />
    <pointer-type-def type-id="2c95ea4e" size-in-bits="64" id="93fffb6c" />
    <pointer-type-def type-id="25f055e3" size-in-bits="64" id="dd09adae" />
    <pointer-type-def type-id="dd09adae" size-in-bits="64" id="7a3c26cc" />
    <pointer-type-def type-id="4cb9102a" size-in-bits="64" id="bdea36a5" />
    <pointer-type-def type-id="041e2e27" size-in-bits="64" id="278e19b6" />
    <pointer-type-def type-id="2db12173" size-in-bits="64" id="ece5e538" />
    <function-decl name="mocap_graph_options_init" mangled-name="mocap_graph_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_graph_options_init@@MOCAP_1.1">
      <parameter type-id="bdea36a5" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_graph_create" mangled-name="mocap_graph_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_graph_create@@MOCAP_1.1">
      <parameter type-id="e5327732" name="clips" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="41e1e450" name="options" />
      <parameter type-id="7a3c26cc" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_graph_free" mangled-name="mocap_graph_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_graph_free@@MOCAP_1.1">
      <parameter type-id="dd09adae" name="graph" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="5cab54fd">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="e5327732" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="ece5e538" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="27ee1d7b">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="93fffb6c" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="path_file.c" language="LANG_C11">
    <pointer-type-def type-id="9102fad8" size-in-bits="64" id="39b10af6" />
    <function-decl name="mocap_path_read" mangled-name="mocap_path_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_path_read@@MOCAP_1.1">
      <parameter type-id="80f4b756" name="file" />
      <parameter type-id="7426aeea" name="options" />
      <parameter type-id="39b10af6" name="points" />
      <parameter type-id="78c01427" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="decoder.c" language="LANG_C11">
    <class-decl name="mocap_decoder_info" size-in-bits="512" is-struct="yes" visibility="default" id="d98262f9">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="protocol" type-id="15f971e9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="packets" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="frames" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="malformed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="stale" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="others" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="breaks" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_decoder_options" size-in-bits="576" is-struct="yes" visibility="default" id="ad051779">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="on_frame" type-id="4bb240f4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="timeout" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="protocol" type-id="15f971e9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="people" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_decoder" type-id="8d8a81e4" id="13e2f513" />
    <typedef-decl name="mocap_decoder_info" type-id="d98262f9" id="842981f8" />
    <typedef-decl name="mocap_decoder_options" type-id="ad051779" id="fc9e1bda" />
    <typedef-decl name="mocap_frame_fn" type-id="86280457" id="b1da9157" />
    <typedef-decl name="mocap_protocol" type-id="3ff5601b" id="15f971e9" />
    <qualified-type-def type-id="13e2f513" const="yes" id="906e8d23" />
    <pointer-type-def type-id="906e8d23" size-in-bits="64" id="6708052b" />
    <qualified-type-def type-id="fc9e1bda" const="yes" id="ef3b6a6a" />
    <pointer-type-def type-id="ef3b6a6a" size-in-bits="64" id="da8842c0" />
    <pointer-type-def type-id="13e2f513" size-in-bits="64" id="915b3832" />
    <pointer-type-def type-id="915b3832" size-in-bits="64" id="ea994dc8" />
    <pointer-type-def type-id="842981f8" size-in-bits="64" id="e9a75341" />
    <pointer-type-def type-id="fc9e1bda" size-in-bits="64" id="0953a661" />
    <pointer-type-def type-id="b1da9157" size-in-bits="64" id="4bb240f4" />
    <class-decl name="mocap_decoder" is-struct="yes" visibility="default" is-declaration-only="yes" id="8d8a81e4" />
    <function-decl name="mocap_protocol_name" mangled-name="mocap_protocol_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_protocol_name@@MOCAP_1.0">
      <parameter type-id="15f971e9" name="protocol" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="mocap_decoder_options_init" mangled-name="mocap_decoder_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_options_init@@MOCAP_1.0">
      <parameter type-id="0953a661" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_decoder_create" mangled-name="mocap_decoder_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_create@@MOCAP_1.0">
      <parameter type-id="da8842c0" name="options" />
      <parameter type-id="ea994dc8" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_decoder_tick" mangled-name="mocap_decoder_tick" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_tick@@MOCAP_1.0">
      <parameter type-id="915b3832" name="decoder" />
      <parameter type-id="a0eb0f08" name="now" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_decoder_push" mangled-name="mocap_decoder_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_push@@MOCAP_1.0">
      <parameter type-id="915b3832" name="decoder" />
      <parameter type-id="eaa32e2f" name="bytes" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="a0eb0f08" name="now" />
      <parameter type-id="9c313c2d" name="sender" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_decoder_get_info" mangled-name="mocap_decoder_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_get_info@@MOCAP_1.0">
      <parameter type-id="6708052b" name="decoder" />
      <parameter type-id="e9a75341" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_decoder_free" mangled-name="mocap_decoder_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_decoder_free@@MOCAP_1.0">
      <parameter type-id="915b3832" name="decoder" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="86280457">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="d99b5d98" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="encoder.c" language="LANG_C11">
    <typedef-decl name="mocap_encoder" type-id="9da022ec" id="e3efc6eb" />
    <pointer-type-def type-id="e3efc6eb" size-in-bits="64" id="f089d0ea" />
    <pointer-type-def type-id="f089d0ea" size-in-bits="64" id="68f39e40" />
    <class-decl name="mocap_encoder" is-struct="yes" visibility="default" is-declaration-only="yes" id="9da022ec" />
    <function-decl name="mocap_encoder_create" mangled-name="mocap_encoder_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_encoder_create@@MOCAP_1.0">
      <parameter type-id="15f971e9" name="protocol" />
      <parameter type-id="68f39e40" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_encoder_encode" mangled-name="mocap_encoder_encode" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_encoder_encode@@MOCAP_1.0">
      <parameter type-id="f089d0ea" name="encoder" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63e171df" name="bytes" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_encoder_free" mangled-name="mocap_encoder_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_encoder_free@@MOCAP_1.0">
      <parameter type-id="f089d0ea" name="encoder" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="send.c" language="LANG_C11">
    <class-decl name="mocap_send_options" size-in-bits="320" is-struct="yes" visibility="default" id="693b266b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="speed" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="should_stop" type-id="34307b71" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="protocol" type-id="15f971e9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="loop" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_send_options" type-id="693b266b" id="dd39f53a" />
    <qualified-type-def type-id="dd39f53a" const="yes" id="1ea08a6a" />
    <pointer-type-def type-id="1ea08a6a" size-in-bits="64" id="76b9a2c0" />
    <pointer-type-def type-id="dd39f53a" size-in-bits="64" id="9202565b" />
    <function-decl name="mocap_send_options_init" mangled-name="mocap_send_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_send_options_init@@MOCAP_1.1">
      <parameter type-id="9202565b" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_clip_send" mangled-name="mocap_clip_send" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_clip_send@@MOCAP_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="address" />
      <parameter type-id="76b9a2c0" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="source.c" language="LANG_C11">
    <class-decl name="mocap_landmark" size-in-bits="96" is-struct="yes" visibility="default" id="621c4074">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="x" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="y" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="visibility" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_rgb" size-in-bits="192" is-struct="yes" visibility="default" id="f25346f7">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="pixels" type-id="9f7200cf" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="stride" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="width" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="height" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_sighting" size-in-bits="512" is-struct="yes" visibility="default" id="a6483f2b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="picture" type-id="0b48ccd8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="eye" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="focal_length" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="landmarks" type-id="993e7641" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_source_info" size-in-bits="576" is-struct="yes" visibility="default" id="e146b932">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="now" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="frames" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="packets" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="malformed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="stale" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="others" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="protocol" type-id="15f971e9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="has_ended" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_source_options" size-in-bits="640" is-struct="yes" visibility="default" id="2134bb44">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="address" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="on_frame" type-id="f80d1384" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="should_stop" type-id="34307b71" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="protocol" type-id="15f971e9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="mirror" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="people" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="camera" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_landmark" type-id="621c4074" id="8a962901" />
    <typedef-decl name="mocap_rgb" type-id="f25346f7" id="0b48ccd8" />
    <typedef-decl name="mocap_sighting" type-id="a6483f2b" id="a088261e" />
    <typedef-decl name="mocap_source" type-id="d888d2b1" id="3a6122bc" />
    <typedef-decl name="mocap_source_fn" type-id="7afe1f6d" id="918ba579" />
    <typedef-decl name="mocap_source_info" type-id="e146b932" id="9f7f9401" />
    <typedef-decl name="mocap_source_options" type-id="2134bb44" id="4149f1a1" />
    <qualified-type-def type-id="8a962901" const="yes" id="e4d6dd71" />
    <pointer-type-def type-id="e4d6dd71" size-in-bits="64" id="993e7641" />
    <qualified-type-def type-id="3a6122bc" const="yes" id="00ffe1ec" />
    <pointer-type-def type-id="00ffe1ec" size-in-bits="64" id="58d06ab2" />
    <qualified-type-def type-id="4149f1a1" const="yes" id="c8820411" />
    <pointer-type-def type-id="c8820411" size-in-bits="64" id="dfaca8e1" />
    <qualified-type-def type-id="b96825af" const="yes" id="2b61797f" />
    <pointer-type-def type-id="2b61797f" size-in-bits="64" id="9f7200cf" />
    <pointer-type-def type-id="a088261e" size-in-bits="64" id="a561171b" />
    <pointer-type-def type-id="3a6122bc" size-in-bits="64" id="db88f2d9" />
    <pointer-type-def type-id="db88f2d9" size-in-bits="64" id="8b967489" />
    <pointer-type-def type-id="918ba579" size-in-bits="64" id="f80d1384" />
    <pointer-type-def type-id="9f7f9401" size-in-bits="64" id="03ac9610" />
    <pointer-type-def type-id="4149f1a1" size-in-bits="64" id="b36943f2" />
    <class-decl name="mocap_source" is-struct="yes" visibility="default" is-declaration-only="yes" id="d888d2b1" />
    <function-decl name="mocap_source_get_sighting" mangled-name="mocap_source_get_sighting" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_get_sighting@@MOCAP_1.1">
      <parameter type-id="58d06ab2" name="source" />
      <parameter type-id="a561171b" name="sighting" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_is_camera" mangled-name="mocap_is_camera" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_is_camera@@MOCAP_1.1">
      <parameter type-id="80f4b756" name="text" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_is_address" mangled-name="mocap_is_address" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_is_address@@MOCAP_1.1">
      <parameter type-id="80f4b756" name="text" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_source_options_init" mangled-name="mocap_source_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_options_init@@MOCAP_1.1">
      <parameter type-id="b36943f2" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_source_open" mangled-name="mocap_source_open" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_open@@MOCAP_1.1">
      <parameter type-id="dfaca8e1" name="options" />
      <parameter type-id="8b967489" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_source_advance" mangled-name="mocap_source_advance" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_advance@@MOCAP_1.1">
      <parameter type-id="db88f2d9" name="source" />
      <parameter type-id="a0eb0f08" name="moment" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_source_finish" mangled-name="mocap_source_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_finish@@MOCAP_1.1">
      <parameter type-id="db88f2d9" name="source" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_source_get_info" mangled-name="mocap_source_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_get_info@@MOCAP_1.1">
      <parameter type-id="58d06ab2" name="source" />
      <parameter type-id="03ac9610" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_source_free" mangled-name="mocap_source_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_source_free@@MOCAP_1.1">
      <parameter type-id="db88f2d9" name="source" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="7afe1f6d">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="d99b5d98" />
      <parameter type-id="a0eb0f08" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="manifest.c" language="LANG_C11">
    <class-decl name="mocap_manifest_entry" size-in-bits="704" is-struct="yes" visibility="default" id="aa8a0fe2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="file" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="label" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="subject" type-id="80f4b756" visibility="default" />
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
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="clip" type-id="7a6e895f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="mirrored" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_manifest_options" size-in-bits="448" is-struct="yes" visibility="default" id="9686a244">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="pattern" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="unlabelled" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="opening" type-id="8102f025" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_manifest" type-id="c540d9b1" id="e2429828" />
    <typedef-decl name="mocap_manifest_entry" type-id="aa8a0fe2" id="40c7ac23" />
    <typedef-decl name="mocap_manifest_options" type-id="9686a244" id="b6474675" />
    <qualified-type-def type-id="e2429828" const="yes" id="7f8934f8" />
    <pointer-type-def type-id="7f8934f8" size-in-bits="64" id="96fe2696" />
    <qualified-type-def type-id="b6474675" const="yes" id="5de8b445" />
    <pointer-type-def type-id="5de8b445" size-in-bits="64" id="44540abd" />
    <pointer-type-def type-id="e2429828" size-in-bits="64" id="58457199" />
    <pointer-type-def type-id="58457199" size-in-bits="64" id="a851fcc9" />
    <pointer-type-def type-id="40c7ac23" size-in-bits="64" id="b4ec9840" />
    <pointer-type-def type-id="b6474675" size-in-bits="64" id="ac8fc3b2" />
    <class-decl name="mocap_manifest" is-struct="yes" visibility="default" is-declaration-only="yes" id="c540d9b1" />
    <function-decl name="mocap_manifest_options_init" mangled-name="mocap_manifest_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_options_init@@MOCAP_1.0">
      <parameter type-id="ac8fc3b2" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_is_manifest" mangled-name="mocap_is_manifest" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_is_manifest@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="mocap_manifest_read" mangled-name="mocap_manifest_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_read@@MOCAP_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="44540abd" name="options" />
      <parameter type-id="a851fcc9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_manifest_gather" mangled-name="mocap_manifest_gather" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_gather@@MOCAP_1.0">
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="44540abd" name="options" />
      <parameter type-id="a851fcc9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_manifest_free" mangled-name="mocap_manifest_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_free@@MOCAP_1.0">
      <parameter type-id="58457199" name="manifest" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_manifest_count" mangled-name="mocap_manifest_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_count@@MOCAP_1.0">
      <parameter type-id="96fe2696" name="manifest" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="mocap_manifest_get_entry" mangled-name="mocap_manifest_get_entry" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_manifest_get_entry@@MOCAP_1.0">
      <parameter type-id="96fe2696" name="manifest" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="b4ec9840" name="entry" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="tracker.c" language="LANG_C11">
    <class-decl name="mocap_pose_tracker_options" size-in-bits="192" is-struct="yes" visibility="default" id="7f20ad73">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="field_of_view" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="min_visibility" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="models" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_pose_tracker" type-id="f1aa7642" id="a6396363" />
    <typedef-decl name="mocap_pose_tracker_options" type-id="7f20ad73" id="8fa64daa" />
    <qualified-type-def type-id="a6396363" const="yes" id="e7108973" />
    <pointer-type-def type-id="e7108973" size-in-bits="64" id="1808371b" />
    <qualified-type-def type-id="8fa64daa" const="yes" id="2d3b87fa" />
    <pointer-type-def type-id="2d3b87fa" size-in-bits="64" id="04b6cc70" />
    <qualified-type-def type-id="0b48ccd8" const="yes" id="2f09a6e8" />
    <pointer-type-def type-id="2f09a6e8" size-in-bits="64" id="ce318366" />
    <pointer-type-def type-id="a6396363" size-in-bits="64" id="f0127350" />
    <pointer-type-def type-id="f0127350" size-in-bits="64" id="670bc90e" />
    <pointer-type-def type-id="8fa64daa" size-in-bits="64" id="73b9af03" />
    <class-decl name="mocap_pose_tracker" is-struct="yes" visibility="default" is-declaration-only="yes" id="f1aa7642" />
    <function-decl name="mocap_pose_tracker_options_init" mangled-name="mocap_pose_tracker_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_options_init@@MOCAP_1.1">
      <parameter type-id="73b9af03" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_pose_tracker_create" mangled-name="mocap_pose_tracker_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_create@@MOCAP_1.1">
      <parameter type-id="04b6cc70" name="options" />
      <parameter type-id="670bc90e" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_pose_tracker_push" mangled-name="mocap_pose_tracker_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_push@@MOCAP_1.1">
      <parameter type-id="f0127350" name="tracker" />
      <parameter type-id="ce318366" name="picture" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_pose_tracker_get_frame" mangled-name="mocap_pose_tracker_get_frame" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_get_frame@@MOCAP_1.1">
      <parameter type-id="1808371b" name="tracker" />
      <parameter type-id="3a6334c9" name="frame" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_pose_tracker_get_sighting" mangled-name="mocap_pose_tracker_get_sighting" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_get_sighting@@MOCAP_1.1">
      <parameter type-id="1808371b" name="tracker" />
      <parameter type-id="a561171b" name="sighting" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_pose_tracker_free" mangled-name="mocap_pose_tracker_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_pose_tracker_free@@MOCAP_1.1">
      <parameter type-id="f0127350" name="tracker" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="exercise.c" language="LANG_C11">
    <class-decl name="mocap_exercise_options" size-in-bits="576" is-struct="yes" visibility="default" id="31647057">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="take" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="steps" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="exercise" type-id="c31c1f6f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="distance" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="turn" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="rise" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="target" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_exercise" type-id="3ff5601b" id="c31c1f6f" />
    <typedef-decl name="mocap_exercise_options" type-id="31647057" id="cce9946e" />
    <qualified-type-def type-id="cce9946e" const="yes" id="6c98195e" />
    <pointer-type-def type-id="6c98195e" size-in-bits="64" id="6770119c" />
    <pointer-type-def type-id="cce9946e" size-in-bits="64" id="372ad63f" />
    <function-decl name="mocap_exercise_options_init" mangled-name="mocap_exercise_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_exercise_options_init@@MOCAP_1.0">
      <parameter type-id="372ad63f" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_exercise_create" mangled-name="mocap_exercise_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_exercise_create@@MOCAP_1.0">
      <parameter type-id="6770119c" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="performance.c" language="LANG_C11">
    <class-decl name="mocap_performance_info" size-in-bits="384" is-struct="yes" visibility="default" id="3ca5f863">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="clip" type-id="7a6e895f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="gesture_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="labels" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="starts" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="ends" type-id="a6370261" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="mocap_performance_options" size-in-bits="448" is-struct="yes" visibility="default" id="2b420113">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="moves" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="move_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="repeats" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="imu" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_performance" type-id="a6434222" id="67decc09" />
    <typedef-decl name="mocap_performance_info" type-id="3ca5f863" id="ef84795a" />
    <typedef-decl name="mocap_performance_options" type-id="2b420113" id="9a84b56c" />
    <qualified-type-def type-id="67decc09" const="yes" id="1b85af99" />
    <pointer-type-def type-id="1b85af99" size-in-bits="64" id="067396c9" />
    <qualified-type-def type-id="9a84b56c" const="yes" id="75181abc" />
    <pointer-type-def type-id="75181abc" size-in-bits="64" id="eaf1da22" />
    <pointer-type-def type-id="67decc09" size-in-bits="64" id="bb60d940" />
    <pointer-type-def type-id="bb60d940" size-in-bits="64" id="637641de" />
    <pointer-type-def type-id="ef84795a" size-in-bits="64" id="6e6a7563" />
    <pointer-type-def type-id="9a84b56c" size-in-bits="64" id="ed758ab3" />
    <class-decl name="mocap_performance" is-struct="yes" visibility="default" is-declaration-only="yes" id="a6434222" />
    <function-decl name="mocap_performance_options_init" mangled-name="mocap_performance_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_performance_options_init@@MOCAP_1.0">
      <parameter type-id="ed758ab3" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_performance_create" mangled-name="mocap_performance_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_performance_create@@MOCAP_1.0">
      <parameter type-id="eaf1da22" name="options" />
      <parameter type-id="637641de" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_performance_get_info" mangled-name="mocap_performance_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_performance_get_info@@MOCAP_1.0">
      <parameter type-id="067396c9" name="performance" />
      <parameter type-id="6e6a7563" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_performance_free" mangled-name="mocap_performance_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_performance_free@@MOCAP_1.0">
      <parameter type-id="bb60d940" name="performance" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="version.c" language="LANG_C11">
    <function-decl name="mocap_version" mangled-name="mocap_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_version@@MOCAP_1.0">
      <return type-id="8f92235e" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="view.c" language="LANG_C11">
    <class-decl name="mocap_view_options" size-in-bits="384" is-struct="yes" visibility="default" id="a8131418">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="width" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="height" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="yaw" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="pitch" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="mocap_view" type-id="2260146d" id="b07f6edc" />
    <typedef-decl name="mocap_view_options" type-id="a8131418" id="84eb4901" />
    <qualified-type-def type-id="84eb4901" const="yes" id="04c95951" />
    <pointer-type-def type-id="04c95951" size-in-bits="64" id="03f7dca1" />
    <pointer-type-def type-id="b07f6edc" size-in-bits="64" id="78ead69d" />
    <pointer-type-def type-id="78ead69d" size-in-bits="64" id="10b00215" />
    <pointer-type-def type-id="84eb4901" size-in-bits="64" id="c5645e9e" />
    <class-decl name="mocap_view" is-struct="yes" visibility="default" is-declaration-only="yes" id="2260146d" />
    <function-decl name="mocap_view_options_init" mangled-name="mocap_view_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_view_options_init@@MOCAP_1.0">
      <parameter type-id="c5645e9e" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_view_create" mangled-name="mocap_view_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_view_create@@MOCAP_1.0">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="03f7dca1" name="options" />
      <parameter type-id="10b00215" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="mocap_view_free" mangled-name="mocap_view_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_view_free@@MOCAP_1.0">
      <parameter type-id="78ead69d" name="view" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="mocap_view_draw" mangled-name="mocap_view_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="mocap_view_draw@@MOCAP_1.0">
      <parameter type-id="78ead69d" name="view" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="ae3e8ca6" name="rgba" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
</abi-corpus>