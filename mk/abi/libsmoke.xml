<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libsmoke.so.1">
  <elf-function-symbols>
    <elf-symbol name="smoke_batch_add_shot" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_add_timeline" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_create" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_fail_run" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_finish" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_free" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_get_run_name" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_make_run" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_options_init" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_plan" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_read_timelines" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_refine" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_run" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_batch_vary" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_body_init" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_budget_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_budget_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_budget_report" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_count" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_free" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_name" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_open" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_select" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_summary" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_catalog_write" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_cpu_path" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_depth_read_exr" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_copy_bricks" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_copy_dense" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_copy_field_bricks" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_count_bricks" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_follow" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_get_info" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_options_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_set_quality" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_detail_update" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_event_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_passes_write_exr" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_avoid" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_rank" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_reach" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_query_run" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_region_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_renderer_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_renderer_draw" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_renderer_draw_passes" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_renderer_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_sampler_combinations" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_sampler_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_sampler_draw" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_sampler_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_sampler_vary" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_check" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_copy" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_find_action" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_frame" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_get" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_get_info" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_get_vdb_options" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_get_view" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_hash" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_is_set" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_list_files" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_plan_jobs" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_read" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_read_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_read_over" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_set" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_set_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_set_prop_driver" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_set_take_reader" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_write" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_write_camera" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_scene_write_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_shot_options_check" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_shot_options_init" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_shot_replay" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_shot_run" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_cancel_action" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_capture" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_clear" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_detail" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_draw" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_draw_passes" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_find_action" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_fire" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_get_info" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_get_sound" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_get_view" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_load" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_load_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_move_action" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_options_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_place_body" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_replay" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_return_source" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_save" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_save_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_scene" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_schedule" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_set_body" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_solver" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_step" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_simulation_take_source" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_add_distance_field" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_add_mesh" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_add_obstacle" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_add_source" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_clear" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_get_field" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_get_options" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_get_stats" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_keep_pressure" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_load" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_load_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_move_obstacle" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_options_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_remove" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_remove_form" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_replace_form" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_sample" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_sample_velocity" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_save" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_save_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_set_field" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_set_options" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_set_source" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_step" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_solver_time" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_source_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_get_info" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_load" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_load_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_measure" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_note" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_note_name" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_record" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_save" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_save_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_summary_set_note" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_add" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_copy" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_count" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_get_event" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_hash" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_read" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_read_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_write" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_timeline_write_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_vdb_options_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_version" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_view_get_matrices" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_view_init" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_view_place" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_view_set_matrices" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_capture" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_create" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_free" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_get_bricks" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_get_field" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_get_info" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_read_npz" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_read_npz_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_reset" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_set_field" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_write_npz" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_write_npz_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_write_vdb" version="SMOKE_1.0" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="smoke_volume_write_vdb_memory" version="SMOKE_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="copy.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="12288" id="03a4ed2c">
      <subrange length="1536" type-id="f0981eeb" id="3ec7c3c4" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="4096" id="9b924fd5">
      <subrange length="512" type-id="f0981eeb" id="c11630dd" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="7b0d9bf2" id="c134ef71">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <type-decl name="float" size-in-bits="32" id="a6c45d85" />
    <type-decl name="int" size-in-bits="32" id="95e97e5e" />
    <array-type-def dimensions="1" type-id="3ff5601b" size-in-bits="96" id="e86b43ed">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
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
    <class-decl name="smoke_brick" size-in-bits="128" is-struct="yes" visibility="default" id="0703f594">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="x" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="y" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="z" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="peak" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_detail" is-struct="yes" visibility="default" id="d90c97d2" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_detail_info" size-in-bits="384" is-struct="yes" visibility="default" id="48f14a53">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="brick_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="size" type-id="e86b43ed" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="spacing" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="upsample" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_detail_options" size-in-bits="448" is-struct="yes" visibility="default" id="39f18cc3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="upsample" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="resolution" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="strength" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="sharpness" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="airbend_error" type-id="6ef04555" id="b3b27daa" />
    <typedef-decl name="airbend_parallel_for_fn" type-id="0dcc6de4" id="c3db7468" />
    <typedef-decl name="airbend_status" type-id="3ff5601b" id="53f1d006" />
    <typedef-decl name="airbend_task_fn" type-id="609191f2" id="f1dd7a66" />
    <typedef-decl name="airbend_threads" type-id="fb558fb2" id="7f35b615" />
    <typedef-decl name="airbend_vec3" type-id="36da91fe" id="5946cd0f" />
    <typedef-decl name="coarse_colors" type-id="9dd9d19d" id="c16fb8c6" />
    <typedef-decl name="color_grid" type-id="c02cc729" id="32e280a4" />
    <typedef-decl name="domain_box" type-id="6d609caf" id="98261412" />
    <typedef-decl name="fine_layer" type-id="49b837d3" id="7b0d9bf2" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <typedef-decl name="pool" type-id="90829c1b" id="e3c83db2" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="smoke_brick" type-id="0703f594" id="a792ad27" />
    <typedef-decl name="smoke_detail" type-id="d90c97d2" id="87e199ef" />
    <typedef-decl name="smoke_detail_info" type-id="48f14a53" id="7c611aac" />
    <typedef-decl name="smoke_detail_options" type-id="39f18cc3" id="5d53deee" />
    <typedef-decl name="smoke_field_id" type-id="3ff5601b" id="a0335372" />
    <typedef-decl name="smoke_voxel_format" type-id="3ff5601b" id="4e59399c" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <typedef-decl name="upsample_kernels" type-id="560c4c7f" id="33c18a16" />
    <typedef-decl name="wisps" type-id="ced5f33f" id="1fc929a0" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <pointer-type-def type-id="b3b27daa" size-in-bits="64" id="63c31b55" />
    <pointer-type-def type-id="c3db7468" size-in-bits="64" id="16cb9d5b" />
    <pointer-type-def type-id="f1dd7a66" size-in-bits="64" id="7d19c26d" />
    <qualified-type-def type-id="87e199ef" const="yes" id="a3d494df" />
    <pointer-type-def type-id="a3d494df" size-in-bits="64" id="dca67daf" />
    <qualified-type-def type-id="33c18a16" const="yes" id="82789d86" />
    <pointer-type-def type-id="82789d86" size-in-bits="64" id="0fe035c4" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="e3c83db2" size-in-bits="64" id="48a6850b" />
    <pointer-type-def type-id="a792ad27" size-in-bits="64" id="1d93cb42" />
    <pointer-type-def type-id="87e199ef" size-in-bits="64" id="f9b7f4a0" />
    <pointer-type-def type-id="7c611aac" size-in-bits="64" id="c051a783" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <class-decl name="pool" is-struct="yes" visibility="default" is-declaration-only="yes" id="90829c1b" />
    <type-decl name="void" id="48b5725f" />
    <class-decl name="fine_layer" is-struct="yes" visibility="default" is-declaration-only="yes" id="49b837d3" />
    <class-decl name="upsample_kernels" is-struct="yes" visibility="default" is-declaration-only="yes" id="560c4c7f" />
    <class-decl name="wisps" is-struct="yes" visibility="default" is-declaration-only="yes" id="ced5f33f" />
    <class-decl name="color_grid" is-struct="yes" visibility="default" is-declaration-only="yes" id="c02cc729" />
    <class-decl name="coarse_colors" is-struct="yes" visibility="default" is-declaration-only="yes" id="9dd9d19d" />
    <class-decl name="domain_box" is-struct="yes" visibility="default" is-declaration-only="yes" id="6d609caf" />
    <function-decl name="smoke_detail_get_info" mangled-name="smoke_detail_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_get_info@@SMOKE_1.0">
      <parameter type-id="dca67daf" name="detail" />
      <parameter type-id="c051a783" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_detail_count_bricks" mangled-name="smoke_detail_count_bricks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_count_bricks@@SMOKE_1.1">
      <parameter type-id="dca67daf" name="detail" />
      <parameter type-id="a0335372" name="id" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="smoke_detail_copy_dense" mangled-name="smoke_detail_copy_dense" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_copy_dense@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="361f7a7d" name="voxels" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_detail_copy_bricks" mangled-name="smoke_detail_copy_bricks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_copy_bricks@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="4e59399c" name="format" />
      <parameter type-id="1d93cb42" name="bricks" />
      <parameter type-id="eaa32e2f" name="voxels" />
      <parameter type-id="b59d7dce" name="capacity" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_detail_copy_field_bricks" mangled-name="smoke_detail_copy_field_bricks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_copy_field_bricks@@SMOKE_1.1">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="4e59399c" name="format" />
      <parameter type-id="1d93cb42" name="bricks" />
      <parameter type-id="eaa32e2f" name="voxels" />
      <parameter type-id="b59d7dce" name="capacity" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="0dcc6de4">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="7d19c26d" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="609191f2">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="detail.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="7056b740" size-in-bits="192" id="132b4771">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <class-decl name="smoke_field" size-in-bits="512" is-struct="yes" visibility="default" id="823b6cdd">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="values" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="row_stride" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="slice_stride" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="size" type-id="e86b43ed" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="spacing" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_flow" size-in-bits="640" is-struct="yes" visibility="default" id="7e07f87f">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="density" type-id="7056b740" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="velocity" type-id="132b4771" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="solid" type-id="7056b740" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="flame" type-id="7056b740" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="color" type-id="132b4771" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_field" type-id="823b6cdd" id="8a51117a" />
    <typedef-decl name="smoke_flow" type-id="7e07f87f" id="6f8564da" />
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <qualified-type-def type-id="5d53deee" const="yes" id="cc46b41e" />
    <pointer-type-def type-id="cc46b41e" size-in-bits="64" id="c74daddc" />
    <qualified-type-def type-id="8a51117a" const="yes" id="f82df3ea" />
    <pointer-type-def type-id="f82df3ea" size-in-bits="64" id="7056b740" />
    <qualified-type-def type-id="6f8564da" const="yes" id="ec077a8a" />
    <pointer-type-def type-id="ec077a8a" size-in-bits="64" id="2fc609e0" />
    <pointer-type-def type-id="f9b7f4a0" size-in-bits="64" id="a695f53e" />
    <pointer-type-def type-id="5d53deee" size-in-bits="64" id="e60d0a53" />
    <function-decl name="smoke_detail_options_init" mangled-name="smoke_detail_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_options_init@@SMOKE_1.0">
      <parameter type-id="e60d0a53" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_detail_create" mangled-name="smoke_detail_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_create@@SMOKE_1.0">
      <parameter type-id="c74daddc" name="options" />
      <parameter type-id="7056b740" name="density" />
      <parameter type-id="a695f53e" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_detail_free" mangled-name="smoke_detail_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_free@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_detail_set_quality" mangled-name="smoke_detail_set_quality" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_set_quality@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="a6c45d85" name="quality" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_detail_update" mangled-name="smoke_detail_update" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_update@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="2fc609e0" name="flow" />
      <parameter type-id="a0eb0f08" name="dt" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="follow.c" language="LANG_C11">
    <typedef-decl name="smoke_solver" type-id="b2991ff4" id="531f92a9" />
    <qualified-type-def type-id="531f92a9" const="yes" id="6e42d2d9" />
    <pointer-type-def type-id="6e42d2d9" size-in-bits="64" id="86321489" />
    <class-decl name="smoke_solver" is-struct="yes" visibility="default" id="b2991ff4" is-declaration-only="yes">
      </class-decl>
    <function-decl name="smoke_detail_follow" mangled-name="smoke_detail_follow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_detail_follow@@SMOKE_1.0">
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="a0eb0f08" name="dt" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="camera_file.c" language="LANG_C11">
    <enum-decl name="section_kind" id="69322a2a">
      <underlying-type type-id="9cac1fee" />
    </enum-decl>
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
    <class-decl name="section" is-struct="yes" visibility="default" id="891bebb4" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_file" size-in-bits="192" is-struct="yes" visibility="default" id="c5a2f81d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="data" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="size" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_mesh" size-in-bits="576" is-struct="yes" visibility="default" id="c494eec6">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="vertices" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="triangles" type-id="a6798dcc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="vertex_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="triangle_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="rotation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="color" type-id="5946cd0f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_prop" size-in-bits="576" is-struct="yes" visibility="default" id="41b90cee">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="model" type-id="1d817696" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="rotation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="pivot" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="drag" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="volume" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="cell_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="solid" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_prop_driver" size-in-bits="512" is-struct="yes" visibility="default" id="cc2af391">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="create" type-id="3c3a06f3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="destroy" type-id="b7f9d8e6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="step" type-id="5fecd23a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="pose" type-id="2c5625b9" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="save" type-id="5947b849" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="restore" type-id="1827ccd6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="measure" type-id="10bbe8ef" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_prop_frame" size-in-bits="640" is-struct="yes" visibility="default" id="db20b248">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="air" type-id="86321489" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="limbs" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="moment_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="limb_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="samples" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="sample_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="listener" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_prop_pose" size-in-bits="704" is-struct="yes" visibility="default" id="5583e302">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="mesh" type-id="7701dcf7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="capsules" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="capsule_count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_scene" is-struct="yes" visibility="default" id="39d9dac1" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_shape" size-in-bits="512" is-struct="yes" visibility="default" id="0a8b228c">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="kind" type-id="e93051de" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="rotation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="half_size" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="end" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="radius" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="form" type-id="8af6c933" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__uint16_t" type-id="f0981eed" id="253c2d2a" />
    <typedef-decl name="airbend_quat" type-id="f4095b9a" id="8e8ac543" />
    <typedef-decl name="section" type-id="891bebb4" id="b9f7980b" />
    <typedef-decl name="section_kind" type-id="69322a2a" id="c117fc5e" />
    <typedef-decl name="smoke_file" type-id="c5a2f81d" id="35295de8" />
    <typedef-decl name="smoke_id" type-id="8f92235e" id="8af6c933" />
    <typedef-decl name="smoke_mesh" type-id="c494eec6" id="7701dcf7" />
    <typedef-decl name="smoke_prop" type-id="41b90cee" id="32de93ff" />
    <typedef-decl name="smoke_prop_driver" type-id="cc2af391" id="061bfade" />
    <typedef-decl name="smoke_prop_frame" type-id="db20b248" id="115d964d" />
    <typedef-decl name="smoke_prop_pose" type-id="5583e302" id="b27ae62d" />
    <typedef-decl name="smoke_scene" type-id="39d9dac1" id="0abb61ae" />
    <typedef-decl name="smoke_shape" type-id="0a8b228c" id="4c5e148b" />
    <typedef-decl name="smoke_shape_kind" type-id="3ff5601b" id="e93051de" />
    <typedef-decl name="smoke_take_fn" type-id="185e2a3e" id="91f59322" />
    <typedef-decl name="smoke_timeline" type-id="109d8c58" id="c995ce75" />
    <typedef-decl name="uint16_t" type-id="253c2d2a" id="149c6638" />
    <array-type-def dimensions="1" type-id="149c6638" size-in-bits="65536" id="92f51748">
      <subrange length="4096" type-id="f0981eeb" id="bc1b5ddc" />
    </array-type-def>
    <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
    <type-decl name="unsigned short int" size-in-bits="16" id="f0981eed" />
    <pointer-type-def type-id="5946cd0f" size-in-bits="64" id="f75168e4" />
    <pointer-type-def type-id="a297185b" size-in-bits="64" id="10bbe8ef" />
    <pointer-type-def type-id="a84c031d" size-in-bits="64" id="26a90f95" />
    <qualified-type-def type-id="5946cd0f" const="yes" id="7e62d6df" />
    <pointer-type-def type-id="7e62d6df" size-in-bits="64" id="ea9863af" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
    <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
    <qualified-type-def type-id="35295de8" const="yes" id="924aa4f8" />
    <pointer-type-def type-id="924aa4f8" size-in-bits="64" id="1d817696" />
    <qualified-type-def type-id="32de93ff" const="yes" id="b3b73c2f" />
    <pointer-type-def type-id="b3b73c2f" size-in-bits="64" id="ee737bdf" />
    <qualified-type-def type-id="061bfade" const="yes" id="6dc523ae" />
    <pointer-type-def type-id="6dc523ae" size-in-bits="64" id="5156e8cc" />
    <qualified-type-def type-id="115d964d" const="yes" id="d93a577d" />
    <pointer-type-def type-id="d93a577d" size-in-bits="64" id="4dd77df5" />
    <qualified-type-def type-id="0abb61ae" const="yes" id="356b3a3e" />
    <pointer-type-def type-id="356b3a3e" size-in-bits="64" id="2bcc6d7c" />
    <qualified-type-def type-id="4c5e148b" const="yes" id="6503163b" />
    <pointer-type-def type-id="6503163b" size-in-bits="64" id="14dbbcc3" />
    <qualified-type-def type-id="c995ce75" const="yes" id="0492aa65" />
    <pointer-type-def type-id="0492aa65" size-in-bits="64" id="81e21a5d" />
    <qualified-type-def type-id="8f92235e" const="yes" id="b9930aae" />
    <pointer-type-def type-id="b9930aae" size-in-bits="64" id="a6798dcc" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="b9f7980b" size-in-bits="64" id="f5fb4e12" />
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <pointer-type-def type-id="91f59322" size-in-bits="64" id="b82e2c2d" />
    <pointer-type-def type-id="352edd1f" size-in-bits="64" id="3c3a06f3" />
    <pointer-type-def type-id="07c34b1d" size-in-bits="64" id="5947b849" />
    <pointer-type-def type-id="765b3675" size-in-bits="64" id="2c5625b9" />
    <pointer-type-def type-id="c5c76c9c" size-in-bits="64" id="b7f9d8e6" />
    <pointer-type-def type-id="1947b96c" size-in-bits="64" id="1827ccd6" />
    <pointer-type-def type-id="4b3b1838" size-in-bits="64" id="5fecd23a" />
    <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
    <class-decl name="smoke_timeline" is-struct="yes" visibility="default" id="109d8c58" is-declaration-only="yes">
      </class-decl>
    <function-decl name="smoke_scene_write_camera" mangled-name="smoke_scene_write_camera" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_write_camera@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="a297185b">
      <parameter type-id="1d817696" />
      <parameter type-id="f75168e4" />
      <parameter type-id="f75168e4" />
      <return type-id="c894953d" />
    </function-type>
    <function-type size-in-bits="64" id="765b3675">
      <parameter type-id="eaa32e2f" />
      <return type-id="b27ae62d" />
    </function-type>
    <function-type size-in-bits="64" id="352edd1f">
      <parameter type-id="ee737bdf" />
      <parameter type-id="63e171df" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="185e2a3e">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="63e171df" />
      <parameter type-id="78c01427" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="07c34b1d">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="7408d286" />
      <return type-id="b59d7dce" />
    </function-type>
    <function-type size-in-bits="64" id="c5c76c9c">
      <parameter type-id="eaa32e2f" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="1947b96c">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="a6370261" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="4b3b1838">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="4dd77df5" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="read_depth.c" language="LANG_C11">
    <function-decl name="smoke_depth_read_exr" mangled-name="smoke_depth_read_exr" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_depth_read_exr@@SMOKE_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="3ff5601b" name="width" />
      <parameter type-id="3ff5601b" name="height" />
      <parameter type-id="361f7a7d" name="depth" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="write.c" language="LANG_C11">
    <class-decl name="smoke_passes" size-in-bits="704" is-struct="yes" visibility="default" id="6377b1fe">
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
        <var-decl name="depth_in" type-id="bc47ccdc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="rgba" type-id="ae3e8ca6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="picture" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="smoke" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="fire" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="backdrop" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="shadow" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="depth" type-id="361f7a7d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="motion" type-id="361f7a7d" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__uint8_t" type-id="002ac4a6" id="c51d6389" />
    <typedef-decl name="smoke_passes" type-id="6377b1fe" id="cca5a847" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <qualified-type-def type-id="cca5a847" const="yes" id="5a5b4297" />
    <pointer-type-def type-id="5a5b4297" size-in-bits="64" id="faaa0f87" />
    <pointer-type-def type-id="b96825af" size-in-bits="64" id="ae3e8ca6" />
    <function-decl name="smoke_passes_write_exr" mangled-name="smoke_passes_write_exr" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_passes_write_exr@@SMOKE_1.1">
      <parameter type-id="faaa0f87" name="passes" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="a0eb0f08" name="fps" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="npz_read.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="7e1bd1da" id="13f6ad82">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="5c4214ab" id="4efed0df">
      <subrange length="12" type-id="f0981eeb" id="84827bdc" />
    </array-type-def>
    <class-decl name="smoke_volume" is-struct="yes" visibility="default" id="3510c19d" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_volume_info" size-in-bits="384" is-struct="yes" visibility="default" id="9f821816">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="grid" type-id="e86b43ed" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="cell_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="upsample" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="brick_set" type-id="bfdde20d" id="7e1bd1da" />
    <typedef-decl name="packed_field" type-id="65b9c496" id="5c4214ab" />
    <typedef-decl name="smoke_volume" type-id="3510c19d" id="dccc3870" />
    <typedef-decl name="smoke_volume_info" type-id="9f821816" id="30c33ced" />
    <pointer-type-def type-id="dccc3870" size-in-bits="64" id="d193127d" />
    <class-decl name="brick_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="bfdde20d" />
    <class-decl name="packed_field" is-struct="yes" visibility="default" is-declaration-only="yes" id="65b9c496" />
    <function-decl name="smoke_volume_read_npz" mangled-name="smoke_volume_read_npz" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_read_npz@@SMOKE_1.0">
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_read_npz_memory" mangled-name="smoke_volume_read_npz_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_read_npz_memory@@SMOKE_1.1">
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="npz_write.c" language="LANG_C11">
    <qualified-type-def type-id="dccc3870" const="yes" id="98299300" />
    <pointer-type-def type-id="98299300" size-in-bits="64" id="b372ab1e" />
    <function-decl name="smoke_volume_write_npz" mangled-name="smoke_volume_write_npz" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_write_npz@@SMOKE_1.0">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_write_npz_memory" mangled-name="smoke_volume_write_npz_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_write_npz_memory@@SMOKE_1.1">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="vdb_write.c" language="LANG_C11">
    <class-decl name="smoke_vdb_options" size-in-bits="384" is-struct="yes" visibility="default" id="5b4bd94c">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="z_up" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="half" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="compress" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="temperature" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="velocity" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="threshold" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="houdini_names" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="fade" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="opacity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="fade_sides" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_vdb_options" type-id="5b4bd94c" id="d68067c3" />
    <qualified-type-def type-id="d68067c3" const="yes" id="8d579d53" />
    <pointer-type-def type-id="8d579d53" size-in-bits="64" id="f9ece57b" />
    <pointer-type-def type-id="d68067c3" size-in-bits="64" id="f6510cea" />
    <function-decl name="smoke_vdb_options_init" mangled-name="smoke_vdb_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_vdb_options_init@@SMOKE_1.0">
      <parameter type-id="f6510cea" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_volume_write_vdb" mangled-name="smoke_volume_write_vdb" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_write_vdb@@SMOKE_1.0">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="f9ece57b" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_write_vdb_memory" mangled-name="smoke_volume_write_vdb_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_write_vdb_memory@@SMOKE_1.1">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="f9ece57b" name="options" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="volume.c" language="LANG_C11">
    <pointer-type-def type-id="bc47ccdc" size-in-bits="64" id="5b07a742" />
    <qualified-type-def type-id="a792ad27" const="yes" id="bf07eb77" />
    <pointer-type-def type-id="bf07eb77" size-in-bits="64" id="16778367" />
    <pointer-type-def type-id="16778367" size-in-bits="64" id="ab23b237" />
    <qualified-type-def type-id="30c33ced" const="yes" id="8b471ffd" />
    <pointer-type-def type-id="8b471ffd" size-in-bits="64" id="17f71f75" />
    <pointer-type-def type-id="8a51117a" size-in-bits="64" id="2e02f77d" />
    <pointer-type-def type-id="d193127d" size-in-bits="64" id="4185def5" />
    <pointer-type-def type-id="30c33ced" size-in-bits="64" id="7857d90c" />
    <function-decl name="smoke_volume_create" mangled-name="smoke_volume_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_create@@SMOKE_1.0">
      <parameter type-id="4185def5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_free" mangled-name="smoke_volume_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_free@@SMOKE_1.0">
      <parameter type-id="d193127d" name="volume" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_volume_capture" mangled-name="smoke_volume_capture" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_capture@@SMOKE_1.0">
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="f9b7f4a0" name="detail" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_get_info" mangled-name="smoke_volume_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_get_info@@SMOKE_1.0">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="7857d90c" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_volume_reset" mangled-name="smoke_volume_reset" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_reset@@SMOKE_1.1">
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="17f71f75" name="info" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_get_field" mangled-name="smoke_volume_get_field" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_get_field@@SMOKE_1.1">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="2e02f77d" name="field" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_set_field" mangled-name="smoke_volume_set_field" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_set_field@@SMOKE_1.1">
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="bc47ccdc" name="values" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_volume_get_bricks" mangled-name="smoke_volume_get_bricks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_volume_get_bricks@@SMOKE_1.1">
      <parameter type-id="b372ab1e" name="volume" />
      <parameter type-id="ab23b237" name="bricks" />
      <parameter type-id="5b07a742" name="voxels" />
      <return type-id="b59d7dce" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="budget.c" language="LANG_C11">
    <typedef-decl name="smoke_budget" type-id="7392feee" id="e637aaf7" />
    <pointer-type-def type-id="e637aaf7" size-in-bits="64" id="1c091604" />
    <pointer-type-def type-id="1c091604" size-in-bits="64" id="504dea6a" />
    <class-decl name="smoke_budget" is-struct="yes" visibility="default" is-declaration-only="yes" id="7392feee" />
    <function-decl name="smoke_budget_create" mangled-name="smoke_budget_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_budget_create@@SMOKE_1.0">
      <parameter type-id="a0eb0f08" name="frame_seconds" />
      <parameter type-id="504dea6a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_budget_free" mangled-name="smoke_budget_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_budget_free@@SMOKE_1.0">
      <parameter type-id="1c091604" name="budget" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_budget_report" mangled-name="smoke_budget_report" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_budget_report@@SMOKE_1.0">
      <parameter type-id="1c091604" name="budget" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <return type-id="a6c45d85" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="matrices.c" language="LANG_C11">
    <class-decl name="smoke_view" size-in-bits="2304" is-struct="yes" visibility="default" id="f2fcf346">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="yaw" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="pitch" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="field_of_view" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="distance" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="zoom" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="target" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="margin_low" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="margin_high" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="light_direction" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="light_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="light_intensity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="ambient_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="ambient_intensity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="864">
        <var-decl name="smoke_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="opacity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="992">
        <var-decl name="shadow" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="edge_fade" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1056">
        <var-decl name="background_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="floor_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1248">
        <var-decl name="obstacle_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1344">
        <var-decl name="capsule_color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1440">
        <var-decl name="floor" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1472">
        <var-decl name="transparent" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1504">
        <var-decl name="mode" type-id="1c4b3d83" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1536">
        <var-decl name="slice_axis" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1568">
        <var-decl name="slice_position" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1600">
        <var-decl name="slice_range" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1632">
        <var-decl name="quality" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1664">
        <var-decl name="bodies" type-id="ce5074ff" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1696">
        <var-decl name="obstacles" type-id="ce5074ff" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1728">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1824">
        <var-decl name="rotation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1952">
        <var-decl name="roll" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1984">
        <var-decl name="orthographic" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2016">
        <var-decl name="ortho_height" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2048">
        <var-decl name="shift_x" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2080">
        <var-decl name="shift_y" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2112">
        <var-decl name="forward_scattering" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2144">
        <var-decl name="fire_intensity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2176">
        <var-decl name="fire_light" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2208">
        <var-decl name="fire_temperature" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2240">
        <var-decl name="tone_map" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2272">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_solid_style" type-id="3ff5601b" id="ce5074ff" />
    <typedef-decl name="smoke_view" type-id="f2fcf346" id="467d1ccf" />
    <typedef-decl name="smoke_view_mode" type-id="3ff5601b" id="1c4b3d83" />
    <qualified-type-def type-id="467d1ccf" const="yes" id="64c99a5f" />
    <pointer-type-def type-id="64c99a5f" size-in-bits="64" id="1e5e262f" />
    <pointer-type-def type-id="467d1ccf" size-in-bits="64" id="23ac944c" />
    <function-decl name="smoke_view_place" mangled-name="smoke_view_place" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_view_place@@SMOKE_1.1">
      <parameter type-id="23ac944c" name="view" />
      <parameter type-id="5946cd0f" name="origin" />
      <parameter type-id="5946cd0f" name="size" />
      <parameter type-id="a6c45d85" name="aspect" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_view_get_matrices" mangled-name="smoke_view_get_matrices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_view_get_matrices@@SMOKE_1.1">
      <parameter type-id="1e5e262f" name="view" />
      <parameter type-id="a6c45d85" name="aspect" />
      <parameter type-id="a6c45d85" name="near_depth" />
      <parameter type-id="a6c45d85" name="far_depth" />
      <parameter type-id="361f7a7d" name="world_to_camera" />
      <parameter type-id="361f7a7d" name="projection" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_view_set_matrices" mangled-name="smoke_view_set_matrices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_view_set_matrices@@SMOKE_1.1">
      <parameter type-id="23ac944c" name="view" />
      <parameter type-id="bc47ccdc" name="world_to_camera" />
      <parameter type-id="bc47ccdc" name="projection" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="renderer.c" language="LANG_C11">
    <class-decl name="smoke_subject" size-in-bits="768" is-struct="yes" visibility="default" id="c615aea1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="detail" type-id="dca67daf" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="flow" type-id="2fc609e0" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="obstacles" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="obstacle_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="capsules" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="capsule_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="capsule_colors" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="hidden" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="hidden_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="meshes" type-id="05f58db7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="mesh_count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_renderer" type-id="458c719c" id="ed2fcd95" />
    <typedef-decl name="smoke_subject" type-id="c615aea1" id="a8a87372" />
    <qualified-type-def type-id="7f35b615" const="yes" id="e8c6fb25" />
    <pointer-type-def type-id="e8c6fb25" size-in-bits="64" id="803d389d" />
    <qualified-type-def type-id="7701dcf7" const="yes" id="13d569e7" />
    <pointer-type-def type-id="13d569e7" size-in-bits="64" id="05f58db7" />
    <qualified-type-def type-id="a8a87372" const="yes" id="19550ec2" />
    <pointer-type-def type-id="19550ec2" size-in-bits="64" id="c8e67738" />
    <pointer-type-def type-id="ed2fcd95" size-in-bits="64" id="c5cf05ea" />
    <pointer-type-def type-id="c5cf05ea" size-in-bits="64" id="24e60d40" />
    <class-decl name="smoke_renderer" is-struct="yes" visibility="default" is-declaration-only="yes" id="458c719c" />
    <function-decl name="smoke_renderer_create" mangled-name="smoke_renderer_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_renderer_create@@SMOKE_1.0">
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="24e60d40" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_renderer_free" mangled-name="smoke_renderer_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_renderer_free@@SMOKE_1.0">
      <parameter type-id="c5cf05ea" name="renderer" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_renderer_draw" mangled-name="smoke_renderer_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_renderer_draw@@SMOKE_1.0">
      <parameter type-id="c5cf05ea" name="renderer" />
      <parameter type-id="1e5e262f" name="view" />
      <parameter type-id="c8e67738" name="subject" />
      <parameter type-id="ae3e8ca6" name="rgba" />
      <parameter type-id="3ff5601b" name="width" />
      <parameter type-id="3ff5601b" name="height" />
      <parameter type-id="b59d7dce" name="stride" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_renderer_draw_passes" mangled-name="smoke_renderer_draw_passes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_renderer_draw_passes@@SMOKE_1.1">
      <parameter type-id="c5cf05ea" name="renderer" />
      <parameter type-id="1e5e262f" name="view" />
      <parameter type-id="c8e67738" name="subject" />
      <parameter type-id="faaa0f87" name="passes" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="view.c" language="LANG_C11">
    <function-decl name="smoke_view_init" mangled-name="smoke_view_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_view_init@@SMOKE_1.0">
      <parameter type-id="23ac944c" name="view" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="check.c" language="LANG_C11">
    <class-decl name="smoke_event" size-in-bits="1280" is-struct="yes" visibility="default" id="959f6c91">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="duration" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="gesture" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="id" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="direction" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="strength" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="radius" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="tilt" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="peak" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="joint" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="performer" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="world_position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="992">
        <var-decl name="world_direction" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="fuel" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1120">
        <var-decl name="has_color" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1248">
        <var-decl name="reserved_2" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_timeline" is-struct="yes" visibility="default" id="109d8c58" is-declaration-only="yes">
      </class-decl>
    <class-decl name="timeline_row" is-struct="yes" visibility="default" id="2f6c9869" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="airbend_warning_fn" type-id="fda39aa9" id="5bdd0bfd" />
    <typedef-decl name="smoke_event" type-id="959f6c91" id="3e4de57a" />
    <typedef-decl name="timeline_row" type-id="2f6c9869" id="c6f9c604" />
    <pointer-type-def type-id="5bdd0bfd" size-in-bits="64" id="6d9ce03e" />
    <pointer-type-def type-id="c6f9c604" size-in-bits="64" id="3a4a5b41" />
    <function-decl name="smoke_scene_check" mangled-name="smoke_scene_check" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_check@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="fda39aa9">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="framing.c" language="LANG_C11">
    <pointer-type-def type-id="0abb61ae" size-in-bits="64" id="def074e9" />
    <function-decl name="smoke_scene_frame" mangled-name="smoke_scene_frame" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_frame@@SMOKE_1.1">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="scene.c" language="LANG_C11">
    <pointer-type-def type-id="def074e9" size-in-bits="64" id="b787cef9" />
    <function-decl name="smoke_scene_set_take_reader" mangled-name="smoke_scene_set_take_reader" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_set_take_reader@@SMOKE_1.1">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="b82e2c2d" name="read" />
      <parameter type-id="eaa32e2f" name="user" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_set_prop_driver" mangled-name="smoke_scene_set_prop_driver" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_set_prop_driver@@SMOKE_1.1">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="5156e8cc" name="driver" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_free" mangled-name="smoke_scene_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_free@@SMOKE_1.0">
      <parameter type-id="def074e9" name="scene" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_create" mangled-name="smoke_scene_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_create@@SMOKE_1.0">
      <parameter type-id="b787cef9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_copy" mangled-name="smoke_scene_copy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_copy@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="b787cef9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_set" mangled-name="smoke_scene_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_set@@SMOKE_1.0">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="80f4b756" name="key" />
      <parameter type-id="80f4b756" name="value" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_set_memory" mangled-name="smoke_scene_set_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_set_memory@@SMOKE_1.1">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="80f4b756" name="key" />
      <parameter type-id="1d817696" name="file" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_is_set" mangled-name="smoke_scene_is_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_is_set@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="key" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="smoke_scene_get" mangled-name="smoke_scene_get" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_get@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="key" />
      <parameter type-id="26a90f95" name="value" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="scene_info.c" language="LANG_C11">
    <type-decl name="long int" size-in-bits="64" id="95e97e5f" />
    <class-decl name="smoke_scene_info" size-in-bits="768" is-struct="yes" visibility="default" id="d1acd442">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="fps" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="frames" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="preroll_frames" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="start_frame" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="width" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="height" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="grid" type-id="e86b43ed" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="cell_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="upsample" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="start_time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="prop_count" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__int64_t" type-id="95e97e5f" id="0c9942d2" />
    <typedef-decl name="int64_t" type-id="0c9942d2" id="9da381c4" />
    <typedef-decl name="smoke_scene_info" type-id="d1acd442" id="4a145ab7" />
    <pointer-type-def type-id="4a145ab7" size-in-bits="64" id="169278e0" />
    <pointer-type-def type-id="fda39aa9" size-in-bits="64" id="8102f025" />
    <function-decl name="smoke_scene_get_info" mangled-name="smoke_scene_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_get_info@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="169278e0" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_get_view" mangled-name="smoke_scene_get_view" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_get_view@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="23ac944c" name="view" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_get_vdb_options" mangled-name="smoke_scene_get_vdb_options" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_get_vdb_options@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="f6510cea" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_scene_list_files" mangled-name="smoke_scene_list_files" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_list_files@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="8102f025" name="visit" />
      <parameter type-id="eaa32e2f" name="user" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="scene_read.c" language="LANG_C11">
    <function-decl name="smoke_scene_read_over" mangled-name="smoke_scene_read_over" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_read_over@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="base" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="b787cef9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_read" mangled-name="smoke_scene_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_read@@SMOKE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="b787cef9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_read_memory" mangled-name="smoke_scene_read_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_read_memory@@SMOKE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="1d817696" name="files" />
      <parameter type-id="b59d7dce" name="file_count" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="b787cef9" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="scene_store.c" language="LANG_C11">
    <function-decl name="smoke_scene_hash" mangled-name="smoke_scene_hash" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_hash@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <return type-id="9c313c2d" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="scene_write.c" language="LANG_C11">
    <typedef-decl name="smoke_file_fn" type-id="6e6d2036" id="56f8f025" />
    <pointer-type-def type-id="56f8f025" size-in-bits="64" id="b6052ec8" />
    <function-decl name="smoke_scene_write" mangled-name="smoke_scene_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_write@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_scene_write_memory" mangled-name="smoke_scene_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_write_memory@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="b6052ec8" name="keep" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="6e6d2036">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="1d817696" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="timed_action.c" language="LANG_C11">
    <function-decl name="smoke_scene_find_action" mangled-name="smoke_scene_find_action" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_find_action@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="gesture" />
      <return type-id="80f4b756" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="timeline.c" language="LANG_C11">
    <qualified-type-def type-id="3e4de57a" const="yes" id="766126ea" />
    <pointer-type-def type-id="766126ea" size-in-bits="64" id="1af00040" />
    <pointer-type-def type-id="3e4de57a" size-in-bits="64" id="046b5239" />
    <pointer-type-def type-id="c995ce75" size-in-bits="64" id="31f4a99e" />
    <pointer-type-def type-id="31f4a99e" size-in-bits="64" id="5827265c" />
    <function-decl name="smoke_event_init" mangled-name="smoke_event_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_event_init@@SMOKE_1.0">
      <parameter type-id="046b5239" name="event" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_timeline_create" mangled-name="smoke_timeline_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_create@@SMOKE_1.0">
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_free" mangled-name="smoke_timeline_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_free@@SMOKE_1.0">
      <parameter type-id="31f4a99e" name="timeline" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_timeline_copy" mangled-name="smoke_timeline_copy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_copy@@SMOKE_1.0">
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_add" mangled-name="smoke_timeline_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_add@@SMOKE_1.0">
      <parameter type-id="31f4a99e" name="timeline" />
      <parameter type-id="1af00040" name="event" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_count" mangled-name="smoke_timeline_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_count@@SMOKE_1.0">
      <parameter type-id="81e21a5d" name="timeline" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="smoke_timeline_get_event" mangled-name="smoke_timeline_get_event" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_get_event@@SMOKE_1.0">
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="046b5239" name="event" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="smoke_timeline_hash" mangled-name="smoke_timeline_hash" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_hash@@SMOKE_1.0">
      <parameter type-id="81e21a5d" name="timeline" />
      <return type-id="9c313c2d" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="timeline_csv.c" language="LANG_C11">
    <function-decl name="smoke_timeline_read" mangled-name="smoke_timeline_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_read@@SMOKE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_read_memory" mangled-name="smoke_timeline_read_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_read_memory@@SMOKE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_write" mangled-name="smoke_timeline_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_write@@SMOKE_1.0">
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_timeline_write_memory" mangled-name="smoke_timeline_write_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_timeline_write_memory@@SMOKE_1.1">
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="replay.c" language="LANG_C11">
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
    <class-decl name="smoke_callbacks" size-in-bits="768" is-struct="yes" visibility="default" id="b9d6cc9d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="note" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="opening" type-id="8102f025" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="replacing" type-id="13778984" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="write_picture" type-id="425631e5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="open_movie" type-id="96d06f59" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="add_to_movie" type-id="13261a68" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="close_movie" type-id="31d09119" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="add_sound" type-id="f52bb2be" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_shot_options" size-in-bits="768" is-struct="yes" visibility="default" id="2a361aca">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="checkpoint_seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="callbacks" type-id="19a6aa94" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="outputs" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="output_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="stats" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="checkpoint" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="resume" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="force" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="use_scene_frames" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="use_scene_fps" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_picture" type-id="85205925" id="8943790e" />
    <typedef-decl name="airbend_progress_fn" type-id="7ee67639" id="e4fc8ddc" />
    <typedef-decl name="smoke_callbacks" type-id="b9d6cc9d" id="92f88226" />
    <typedef-decl name="smoke_shot_options" type-id="2a361aca" id="c6c8921f" />
    <pointer-type-def type-id="e4fc8ddc" size-in-bits="64" id="df6e0dc7" />
    <qualified-type-def type-id="8943790e" const="yes" id="6271b5be" />
    <pointer-type-def type-id="6271b5be" size-in-bits="64" id="8d00d7fc" />
    <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
    <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
    <qualified-type-def type-id="92f88226" const="yes" id="636897b6" />
    <pointer-type-def type-id="636897b6" size-in-bits="64" id="19a6aa94" />
    <qualified-type-def type-id="c6c8921f" const="yes" id="e6e71c2f" />
    <pointer-type-def type-id="e6e71c2f" size-in-bits="64" id="82d11bdf" />
    <pointer-type-def type-id="d731a385" size-in-bits="64" id="31d09119" />
    <pointer-type-def type-id="58853e16" size-in-bits="64" id="13261a68" />
    <pointer-type-def type-id="5da61b1a" size-in-bits="64" id="13778984" />
    <pointer-type-def type-id="15808749" size-in-bits="64" id="425631e5" />
    <pointer-type-def type-id="0a3579ed" size-in-bits="64" id="96d06f59" />
    <pointer-type-def type-id="f92ff524" size-in-bits="64" id="f52bb2be" />
    <function-decl name="smoke_shot_replay" mangled-name="smoke_shot_replay" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_shot_replay@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="pattern" />
      <parameter type-id="82d11bdf" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="d731a385">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="c894953d" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="58853e16">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="8d00d7fc" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="5da61b1a">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="15808749">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="8d00d7fc" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="0a3579ed">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="3ff5601b" />
      <parameter type-id="3ff5601b" />
      <parameter type-id="a0eb0f08" />
      <parameter type-id="63e171df" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="f92ff524">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="bc47ccdc" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
    <function-type size-in-bits="64" id="7ee67639">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9c313c2d" />
      <parameter type-id="9c313c2d" />
      <return type-id="95e97e5e" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="shot.c" language="LANG_C11">
    <pointer-type-def type-id="c6c8921f" size-in-bits="64" id="060a83c8" />
    <function-decl name="smoke_shot_options_init" mangled-name="smoke_shot_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_shot_options_init@@SMOKE_1.1">
      <parameter type-id="060a83c8" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_shot_options_check" mangled-name="smoke_shot_options_check" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_shot_options_check@@SMOKE_1.1">
      <parameter type-id="82d11bdf" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_shot_run" mangled-name="smoke_shot_run" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_shot_run@@SMOKE_1.1">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="82d11bdf" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="checkpoint.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="64bbc87f" size-in-bits="122880" id="5dfa5179">
      <subrange length="256" type-id="f0981eeb" id="36e5b9fa" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="96" id="c723f882">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="4d5172bb" size-in-bits="3072" id="bed8e645">
      <subrange length="16" type-id="f0981eeb" id="848d0938" />
    </array-type-def>
    <class-decl name="body_bone" is-struct="yes" visibility="default" id="8cbd6810" is-declaration-only="yes">
      </class-decl>
    <class-decl name="body_set" is-struct="yes" visibility="default" id="74aa621e" is-declaration-only="yes">
      </class-decl>
    <class-decl name="capsule" is-struct="yes" visibility="default" id="83e3fa54" is-declaration-only="yes">
      </class-decl>
    <class-decl name="drawn_shapes" is-struct="yes" visibility="default" id="cfc83a42" is-declaration-only="yes">
      </class-decl>
    <class-decl name="frame_progress" is-struct="yes" visibility="default" id="61d14b9c" is-declaration-only="yes">
      </class-decl>
    <class-decl name="placed_prop" is-struct="yes" visibility="default" id="d0931dd0" is-declaration-only="yes">
      </class-decl>
    <class-decl name="prop_set" is-struct="yes" visibility="default" id="ad24908b" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_simulation" is-struct="yes" visibility="default" id="17891750" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_simulation_info" size-in-bits="320" is-struct="yes" visibility="default" id="8227e78d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="frames" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="solver_seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="detail_seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_simulation_options" size-in-bits="576" is-struct="yes" visibility="default" id="1c84b1ed">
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
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="pictures" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="prop_driver" type-id="5156e8cc" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="tracked_body" is-struct="yes" visibility="default" id="9eb6b912" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="action_queue" type-id="4bda2a77" id="d212c272" />
    <typedef-decl name="body_bone" type-id="8cbd6810" id="64bbc87f" />
    <typedef-decl name="body_set" type-id="74aa621e" id="25436393" />
    <typedef-decl name="camera_path" type-id="310f78cc" id="1e23e88b" />
    <typedef-decl name="capsule" type-id="83e3fa54" id="36f4524b" />
    <typedef-decl name="drawn_shapes" type-id="cfc83a42" id="5f2d8fe7" />
    <typedef-decl name="frame_progress" type-id="61d14b9c" id="21230f7d" />
    <typedef-decl name="object_set" type-id="9f602f9d" id="ff566dc4" />
    <typedef-decl name="paced_part" type-id="fb2550ba" id="14b77f57" />
    <typedef-decl name="placed_prop" type-id="d0931dd0" id="4d5172bb" />
    <typedef-decl name="prop_set" type-id="ad24908b" id="9e199da6" />
    <typedef-decl name="prop_settings" type-id="b34c7ac0" id="cc41152b" />
    <typedef-decl name="smoke_body_mode" type-id="3ff5601b" id="66eacaa0" />
    <typedef-decl name="smoke_simulation" type-id="17891750" id="e5de0e01" />
    <typedef-decl name="smoke_simulation_info" type-id="8227e78d" id="3d3dbc82" />
    <typedef-decl name="smoke_simulation_options" type-id="1c84b1ed" id="7df1b754" />
    <typedef-decl name="tracked_body" type-id="9eb6b912" id="452a30df" />
    <typedef-decl name="vec3" type-id="5946cd0f" id="325d25bf" />
    <typedef-decl name="warning_sink" type-id="c93de2fb" id="8ee5dc4a" />
    <array-type-def dimensions="1" type-id="325d25bf" size-in-bits="192" id="1a73dec2">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <qualified-type-def type-id="cc41152b" const="yes" id="dbbc4f9b" />
    <pointer-type-def type-id="dbbc4f9b" size-in-bits="64" id="9a7173a3" />
    <qualified-type-def type-id="b9f7980b" const="yes" id="47831b7b" />
    <pointer-type-def type-id="47831b7b" size-in-bits="64" id="e4640083" />
    <pointer-type-def type-id="e4640083" size-in-bits="64" id="326d0a0b" />
    <qualified-type-def type-id="e5de0e01" const="yes" id="06c02eb1" />
    <pointer-type-def type-id="06c02eb1" size-in-bits="64" id="3b895e01" />
    <qualified-type-def type-id="7df1b754" const="yes" id="7d7b9744" />
    <pointer-type-def type-id="7d7b9744" size-in-bits="64" id="f78f622a" />
    <pointer-type-def type-id="7701dcf7" size-in-bits="64" id="642d443c" />
    <pointer-type-def type-id="4c5e148b" size-in-bits="64" id="88c776aa" />
    <pointer-type-def type-id="e5de0e01" size-in-bits="64" id="50e1ada6" />
    <pointer-type-def type-id="50e1ada6" size-in-bits="64" id="df443364" />
    <pointer-type-def type-id="531f92a9" size-in-bits="64" id="4ba533d2" />
    <pointer-type-def type-id="452a30df" size-in-bits="64" id="2e9f9620" />
    <pointer-type-def type-id="9c313c2d" size-in-bits="64" id="5d6479ae" />
    <pointer-type-def type-id="325d25bf" size-in-bits="64" id="9102fad8" />
    <class-decl name="smoke_renderer" is-struct="yes" visibility="default" is-declaration-only="yes" id="458c719d" />
    <class-decl name="warning_sink" is-struct="yes" visibility="default" is-declaration-only="yes" id="c93de2fb" />
    <class-decl name="camera_path" is-struct="yes" visibility="default" is-declaration-only="yes" id="310f78cc" />
    <class-decl name="prop_settings" is-struct="yes" visibility="default" is-declaration-only="yes" id="b34c7ac0" />
    <class-decl name="action_queue" is-struct="yes" visibility="default" is-declaration-only="yes" id="4bda2a77" />
    <class-decl name="object_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="9f602f9d" />
    <class-decl name="paced_part" is-struct="yes" visibility="default" is-declaration-only="yes" id="fb2550ba" />
    <function-decl name="smoke_simulation_save" mangled-name="smoke_simulation_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_save@@SMOKE_1.0">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="9c313c2d" name="tag" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_save_memory" mangled-name="smoke_simulation_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_save_memory@@SMOKE_1.1">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="9c313c2d" name="tag" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_load" mangled-name="smoke_simulation_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_load@@SMOKE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="f78f622a" name="options" />
      <parameter type-id="df443364" name="out" />
      <parameter type-id="5d6479ae" name="tag" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_load_memory" mangled-name="smoke_simulation_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_load_memory@@SMOKE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="f78f622a" name="options" />
      <parameter type-id="df443364" name="out" />
      <parameter type-id="5d6479ae" name="tag" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="drawing.c" language="LANG_C11">
    <function-decl name="smoke_simulation_get_view" mangled-name="smoke_simulation_get_view" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_get_view@@SMOKE_1.1">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="23ac944c" name="view" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_simulation_draw" mangled-name="smoke_simulation_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_draw@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="1e5e262f" name="view" />
      <parameter type-id="ae3e8ca6" name="rgba" />
      <parameter type-id="3ff5601b" name="width" />
      <parameter type-id="3ff5601b" name="height" />
      <parameter type-id="b59d7dce" name="stride" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_draw_passes" mangled-name="smoke_simulation_draw_passes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_draw_passes@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="1e5e262f" name="view" />
      <parameter type-id="faaa0f87" name="passes" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="simulation.c" language="LANG_C11">
    <pointer-type-def type-id="3d3dbc82" size-in-bits="64" id="50c0b56d" />
    <pointer-type-def type-id="7df1b754" size-in-bits="64" id="ddd9fa0d" />
    <function-decl name="smoke_simulation_options_init" mangled-name="smoke_simulation_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_options_init@@SMOKE_1.0">
      <parameter type-id="ddd9fa0d" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_simulation_create" mangled-name="smoke_simulation_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_create@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="f78f622a" name="options" />
      <parameter type-id="df443364" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_free" mangled-name="smoke_simulation_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_free@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_simulation_clear" mangled-name="smoke_simulation_clear" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_clear@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_simulation_capture" mangled-name="smoke_simulation_capture" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_capture@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="d193127d" name="volume" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_get_sound" mangled-name="smoke_simulation_get_sound" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_get_sound@@SMOKE_1.1">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="78c01427" name="count" />
      <return type-id="bc47ccdc" />
    </function-decl>
    <function-decl name="smoke_simulation_solver" mangled-name="smoke_simulation_solver" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_solver@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <return type-id="4ba533d2" />
    </function-decl>
    <function-decl name="smoke_simulation_detail" mangled-name="smoke_simulation_detail" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_detail@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <return type-id="f9b7f4a0" />
    </function-decl>
    <function-decl name="smoke_simulation_scene" mangled-name="smoke_simulation_scene" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_scene@@SMOKE_1.0">
      <parameter type-id="3b895e01" name="simulation" />
      <return type-id="2bcc6d7c" />
    </function-decl>
    <function-decl name="smoke_simulation_get_info" mangled-name="smoke_simulation_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_get_info@@SMOKE_1.0">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="50c0b56d" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="steering.c" language="LANG_C11">
    <class-decl name="smoke_body" size-in-bits="384" is-struct="yes" visibility="default" id="110b676b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="capsules" type-id="14dbbcc3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="mode" type-id="66eacaa0" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="hidden" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_source" size-in-bits="1472" is-struct="yes" visibility="default" id="7c6ba416">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="duration" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="shape" type-id="4c5e148b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="rate" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="heat" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="absorption" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="800">
        <var-decl name="softness" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="acceleration" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="velocity" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="spin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1120">
        <var-decl name="drag" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="inherit" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1184">
        <var-decl name="fuel" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="unlit" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1248">
        <var-decl name="has_color" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="color" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1376">
        <var-decl name="noise" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1408">
        <var-decl name="noise_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1440">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_body" type-id="110b676b" id="55fb5ba2" />
    <typedef-decl name="smoke_source" type-id="7c6ba416" id="4c4ab923" />
    <qualified-type-def type-id="55fb5ba2" const="yes" id="f41d2012" />
    <pointer-type-def type-id="f41d2012" size-in-bits="64" id="81d9b828" />
    <pointer-type-def type-id="55fb5ba2" size-in-bits="64" id="f777a6ab" />
    <pointer-type-def type-id="8af6c933" size-in-bits="64" id="df498734" />
    <pointer-type-def type-id="4c4ab923" size-in-bits="64" id="2da3621c" />
    <function-decl name="smoke_simulation_schedule" mangled-name="smoke_simulation_schedule" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_schedule@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_fire" mangled-name="smoke_simulation_fire" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_fire@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="1af00040" name="event" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_find_action" mangled-name="smoke_simulation_find_action" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_find_action@@SMOKE_1.1">
      <parameter type-id="3b895e01" name="simulation" />
      <parameter type-id="80f4b756" name="id" />
      <parameter type-id="f75168e4" name="position" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="smoke_simulation_move_action" mangled-name="smoke_simulation_move_action" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_move_action@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="80f4b756" name="id" />
      <parameter type-id="5946cd0f" name="position" />
      <parameter type-id="5946cd0f" name="direction" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="smoke_simulation_cancel_action" mangled-name="smoke_simulation_cancel_action" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_cancel_action@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="80f4b756" name="id" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="smoke_body_init" mangled-name="smoke_body_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_body_init@@SMOKE_1.1">
      <parameter type-id="f777a6ab" name="body" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_simulation_place_body" mangled-name="smoke_simulation_place_body" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_place_body@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="8f92235e" name="id" />
      <parameter type-id="81d9b828" name="body" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_set_body" mangled-name="smoke_simulation_set_body" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_set_body@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="14dbbcc3" name="capsules" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="66eacaa0" name="mode" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_take_source" mangled-name="smoke_simulation_take_source" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_take_source@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="df498734" name="id" />
      <parameter type-id="2da3621c" name="source" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_return_source" mangled-name="smoke_simulation_return_source" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_return_source@@SMOKE_1.1">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="step.c" language="LANG_C11">
    <function-decl name="smoke_simulation_step" mangled-name="smoke_simulation_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_step@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="a0eb0f08" name="dt" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_simulation_replay" mangled-name="smoke_simulation_replay" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_simulation_replay@@SMOKE_1.0">
      <parameter type-id="50e1ada6" name="simulation" />
      <parameter type-id="b372ab1e" name="frame" />
      <parameter type-id="a0eb0f08" name="dt" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="access.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="5946cd0f" size-in-bits="576" id="c165ac9a">
      <subrange length="6" type-id="f0981eeb" id="52fa524b" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="df3aeb04" size-in-bits="192" id="716c9e83">
      <subrange length="6" type-id="f0981eeb" id="52fa524b" />
    </array-type-def>
    <class-decl name="smoke_solver" is-struct="yes" visibility="default" id="b2991ff4" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_solver_options" size-in-bits="2112" is-struct="yes" visibility="default" id="893bd349">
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
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="grid" type-id="e86b43ed" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="cell_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="boundary" type-id="716c9e83" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="800">
        <var-decl name="projection" type-id="f23c00cb" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="block_size" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="864">
        <var-decl name="advection" type-id="3eeb4e01" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="buoyancy" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="heat_buoyancy" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="dissipation" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="992">
        <var-decl name="cooling" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="viscosity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1056">
        <var-decl name="vorticity" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="wind" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1184">
        <var-decl name="wind_drag" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="wall_velocity" type-id="c165ac9a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1792">
        <var-decl name="eddy_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1824">
        <var-decl name="turbulence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1856">
        <var-decl name="turbulence_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1888">
        <var-decl name="seed" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1920">
        <var-decl name="burn_rate" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1952">
        <var-decl name="soot" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1984">
        <var-decl name="expansion" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2016">
        <var-decl name="flame_turbulence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2048">
        <var-decl name="clearing" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2080">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_solver_stats" size-in-bits="960" is-struct="yes" visibility="default" id="66a89240">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="steps" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="mass" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="emitted" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="outflow" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="dissipated" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="kinetic_energy" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="centre" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="momentum" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="max_density" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="max_speed" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="max_divergence" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="800">
        <var-decl name="iterations" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="slowed_steps" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="substeps" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="fine_share" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="solver_history" is-struct="yes" visibility="default" id="cde8921d" is-declaration-only="yes">
      </class-decl>
    <class-decl name="step_progress" is-struct="yes" visibility="default" id="bbc8ec8b" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="air" type-id="9affe37f" id="3f328ab8" />
    <typedef-decl name="dense_views" type-id="6011f111" id="da1f9a9e" />
    <typedef-decl name="enclosing_step" type-id="c0f3eb00" id="5b82b971" />
    <typedef-decl name="form_list" type-id="a6504f18" id="1c4a85b7" />
    <typedef-decl name="obstacle_list" type-id="d8e2a015" id="327ab0a2" />
    <typedef-decl name="projection" type-id="fcb1cc58" id="39406e41" />
    <typedef-decl name="smoke_advection" type-id="3ff5601b" id="3eeb4e01" />
    <typedef-decl name="smoke_boundary" type-id="3ff5601b" id="df3aeb04" />
    <typedef-decl name="smoke_projection" type-id="3ff5601b" id="f23c00cb" />
    <typedef-decl name="smoke_solver_options" type-id="893bd349" id="0a72b4cc" />
    <typedef-decl name="smoke_solver_stats" type-id="66a89240" id="20877271" />
    <typedef-decl name="solver_history" type-id="cde8921d" id="bd8b02e8" />
    <typedef-decl name="source_list" type-id="035bf0b9" id="372269ee" />
    <typedef-decl name="splitting" type-id="bf4c1e83" id="e3bd00e8" />
    <typedef-decl name="step_progress" type-id="bbc8ec8b" id="cec9b6ac" />
    <typedef-decl name="tiling" type-id="16f18c02" id="4619d3f3" />
    <typedef-decl name="tracing" type-id="8ee63691" id="f65357e6" />
    <pointer-type-def type-id="da1f9a9e" size-in-bits="64" id="2fb6af99" />
    <pointer-type-def type-id="20877271" size-in-bits="64" id="2184c266" />
    <class-decl name="dense_views" is-struct="yes" visibility="default" is-declaration-only="yes" id="6011f111" />
    <class-decl name="form_list" is-struct="yes" visibility="default" is-declaration-only="yes" id="a6504f18" />
    <class-decl name="splitting" is-struct="yes" visibility="default" is-declaration-only="yes" id="bf4c1e83" />
    <class-decl name="tracing" is-struct="yes" visibility="default" is-declaration-only="yes" id="8ee63691" />
    <class-decl name="air" is-struct="yes" visibility="default" is-declaration-only="yes" id="9affe37f" />
    <class-decl name="enclosing_step" is-struct="yes" visibility="default" is-declaration-only="yes" id="c0f3eb00" />
    <class-decl name="obstacle_list" is-struct="yes" visibility="default" is-declaration-only="yes" id="d8e2a015" />
    <class-decl name="projection" is-struct="yes" visibility="default" is-declaration-only="yes" id="fcb1cc58" />
    <class-decl name="source_list" is-struct="yes" visibility="default" is-declaration-only="yes" id="035bf0b9" />
    <class-decl name="tiling" is-struct="yes" visibility="default" is-declaration-only="yes" id="16f18c02" />
    <function-decl name="smoke_solver_get_field" mangled-name="smoke_solver_get_field" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_get_field@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="2e02f77d" name="field" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_keep_pressure" mangled-name="smoke_solver_keep_pressure" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_keep_pressure@@SMOKE_1.1">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_set_field" mangled-name="smoke_solver_set_field" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_set_field@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="bc47ccdc" name="values" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_sample" mangled-name="smoke_solver_sample" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_sample@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="a0335372" name="id" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="a6c45d85" />
    </function-decl>
    <function-decl name="smoke_solver_sample_velocity" mangled-name="smoke_solver_sample_velocity" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_sample_velocity@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="5946cd0f" />
    </function-decl>
    <function-decl name="smoke_solver_get_stats" mangled-name="smoke_solver_get_stats" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_get_stats@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="2184c266" name="stats" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="contents.c" language="LANG_C11">
    <typedef-decl name="smoke_distance_fn" type-id="33c84adb" id="0c568712" />
    <qualified-type-def type-id="4c4ab923" const="yes" id="c7417ad3" />
    <pointer-type-def type-id="c7417ad3" size-in-bits="64" id="a51495fb" />
    <pointer-type-def type-id="0c568712" size-in-bits="64" id="bb97db11" />
    <function-decl name="smoke_solver_add_mesh" mangled-name="smoke_solver_add_mesh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_add_mesh@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="ea9863af" name="vertices" />
      <parameter type-id="b59d7dce" name="vertex_count" />
      <parameter type-id="a6798dcc" name="triangles" />
      <parameter type-id="b59d7dce" name="triangle_count" />
      <parameter type-id="df498734" name="id" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_add_distance_field" mangled-name="smoke_solver_add_distance_field" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_add_distance_field@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="bb97db11" name="distance" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="5946cd0f" name="low" />
      <parameter type-id="5946cd0f" name="high" />
      <parameter type-id="df498734" name="id" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_remove_form" mangled-name="smoke_solver_remove_form" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_remove_form@@SMOKE_1.1">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="8af6c933" name="id" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_replace_form" mangled-name="smoke_solver_replace_form" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_replace_form@@SMOKE_1.1">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="8af6c933" name="id" />
      <parameter type-id="8af6c933" name="replacement" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_add_source" mangled-name="smoke_solver_add_source" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_add_source@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="a51495fb" name="source" />
      <parameter type-id="df498734" name="id" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_set_source" mangled-name="smoke_solver_set_source" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_set_source@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="8af6c933" name="id" />
      <parameter type-id="a51495fb" name="source" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_add_obstacle" mangled-name="smoke_solver_add_obstacle" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_add_obstacle@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="14dbbcc3" name="shape" />
      <parameter type-id="df498734" name="id" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_move_obstacle" mangled-name="smoke_solver_move_obstacle" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_move_obstacle@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="8af6c933" name="id" />
      <parameter type-id="14dbbcc3" name="shape" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_remove" mangled-name="smoke_solver_remove" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_remove@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="8af6c933" name="id" />
      <return type-id="c894953d" />
    </function-decl>
    <function-type size-in-bits="64" id="33c84adb">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="5946cd0f" />
      <return type-id="a6c45d85" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="options.c" language="LANG_C11">
    <pointer-type-def type-id="0a72b4cc" size-in-bits="64" id="40bc3141" />
    <function-decl name="smoke_solver_options_init" mangled-name="smoke_solver_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_options_init@@SMOKE_1.0">
      <parameter type-id="40bc3141" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="solver.c" language="LANG_C11">
    <qualified-type-def type-id="0a72b4cc" const="yes" id="f17e0bfc" />
    <pointer-type-def type-id="f17e0bfc" size-in-bits="64" id="ff6ca1e2" />
    <pointer-type-def type-id="4ba533d2" size-in-bits="64" id="0d10cf68" />
    <function-decl name="smoke_solver_create" mangled-name="smoke_solver_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_create@@SMOKE_1.0">
      <parameter type-id="ff6ca1e2" name="options" />
      <parameter type-id="0d10cf68" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_free" mangled-name="smoke_solver_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_free@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_solver_get_options" mangled-name="smoke_solver_get_options" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_get_options@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="40bc3141" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_solver_set_options" mangled-name="smoke_solver_set_options" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_set_options@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="ff6ca1e2" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_clear" mangled-name="smoke_solver_clear" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_clear@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_solver_time" mangled-name="smoke_solver_time" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_time@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <return type-id="a0eb0f08" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="sources.c" language="LANG_C11">
    <function-decl name="smoke_source_init" mangled-name="smoke_source_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_source_init@@SMOKE_1.0">
      <parameter type-id="2da3621c" name="source" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="state.c" language="LANG_C11">
    <function-decl name="smoke_solver_save" mangled-name="smoke_solver_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_save@@SMOKE_1.0">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_save_memory" mangled-name="smoke_solver_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_save_memory@@SMOKE_1.1">
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_load" mangled-name="smoke_solver_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_load@@SMOKE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="0d10cf68" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_solver_load_memory" mangled-name="smoke_solver_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_load_memory@@SMOKE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="0d10cf68" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="step.c" language="LANG_C11">
    <function-decl name="smoke_solver_step" mangled-name="smoke_solver_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_solver_step@@SMOKE_1.0">
      <parameter type-id="4ba533d2" name="solver" />
      <parameter type-id="a0eb0f08" name="dt" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="version.c" language="LANG_C11">
    <function-decl name="smoke_version" mangled-name="smoke_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_version@@SMOKE_1.0">
      <return type-id="8f92235e" />
    </function-decl>
    <function-decl name="smoke_cpu_path" mangled-name="smoke_cpu_path" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_cpu_path@@SMOKE_1.1">
      <return type-id="80f4b756" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="batch.c" language="LANG_C11">
    <class-decl name="batch_timeline" is-struct="yes" visibility="default" id="d1287a97" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_batch" is-struct="yes" visibility="default" id="5df93295" is-declaration-only="yes">
      </class-decl>
    <class-decl name="smoke_batch_options" size-in-bits="768" is-struct="yes" visibility="default" id="97e00a30">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="samples" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="shard_index" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="shard_count" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="checkpoint_seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="callbacks" type-id="19a6aa94" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="stats" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="writes" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="force" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="batch_timeline" type-id="d1287a97" id="f1a5e5f2" />
    <typedef-decl name="smoke_batch" type-id="5df93295" id="bb35f05a" />
    <typedef-decl name="smoke_batch_options" type-id="97e00a30" id="0c4381fb" />
    <typedef-decl name="smoke_sampler" type-id="2708a651" id="bec5bf4a" />
    <typedef-decl name="smoke_summary" type-id="2918ebfd" id="0fdbc72a" />
    <pointer-type-def type-id="f1a5e5f2" size-in-bits="64" id="2c63d84f" />
    <qualified-type-def type-id="0c4381fb" const="yes" id="fb166e8b" />
    <pointer-type-def type-id="fb166e8b" size-in-bits="64" id="e5502773" />
    <pointer-type-def type-id="9da381c4" size-in-bits="64" id="cb785ebf" />
    <pointer-type-def type-id="bb35f05a" size-in-bits="64" id="9dc1aea5" />
    <pointer-type-def type-id="9dc1aea5" size-in-bits="64" id="e6e5cb1d" />
    <pointer-type-def type-id="0c4381fb" size-in-bits="64" id="e3dba2d6" />
    <pointer-type-def type-id="bec5bf4a" size-in-bits="64" id="ef776689" />
    <pointer-type-def type-id="0fdbc72a" size-in-bits="64" id="c0152e2d" />
    <class-decl name="smoke_sampler" is-struct="yes" visibility="default" is-declaration-only="yes" id="2708a651" />
    <class-decl name="smoke_summary" is-struct="yes" visibility="default" is-declaration-only="yes" id="2918ebfd" />
    <function-decl name="smoke_batch_options_init" mangled-name="smoke_batch_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_options_init@@SMOKE_1.1">
      <parameter type-id="e3dba2d6" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_batch_create" mangled-name="smoke_batch_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_create@@SMOKE_1.1">
      <parameter type-id="80f4b756" name="folder" />
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="e5502773" name="options" />
      <parameter type-id="e6e5cb1d" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_free" mangled-name="smoke_batch_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_free@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_batch_vary" mangled-name="smoke_batch_vary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_vary@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="80f4b756" name="key" />
      <parameter type-id="80f4b756" name="values" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_add_timeline" mangled-name="smoke_batch_add_timeline" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_add_timeline@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_add_shot" mangled-name="smoke_batch_add_shot" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_add_shot@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="81e21a5d" name="timeline" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="catalog.c" language="LANG_C11">
    <typedef-decl name="smoke_catalog" type-id="7a629eae" id="93eb4505" />
    <typedef-decl name="smoke_query" type-id="4204be51" id="116f8a12" />
    <qualified-type-def type-id="93eb4505" const="yes" id="c846f195" />
    <pointer-type-def type-id="c846f195" size-in-bits="64" id="06ae8fad" />
    <qualified-type-def type-id="0fdbc72a" const="yes" id="96b0d15a" />
    <pointer-type-def type-id="96b0d15a" size-in-bits="64" id="a859b350" />
    <pointer-type-def type-id="93eb4505" size-in-bits="64" id="816ae334" />
    <pointer-type-def type-id="816ae334" size-in-bits="64" id="d943883a" />
    <pointer-type-def type-id="116f8a12" size-in-bits="64" id="b39bfc59" />
    <class-decl name="smoke_query" is-struct="yes" visibility="default" is-declaration-only="yes" id="4204be51" />
    <class-decl name="smoke_summary" is-struct="yes" visibility="default" is-declaration-only="yes" id="2918ebfe" />
    <class-decl name="smoke_catalog" is-struct="yes" visibility="default" is-declaration-only="yes" id="7a629eae" />
    <function-decl name="smoke_catalog_open" mangled-name="smoke_catalog_open" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_open@@SMOKE_1.1">
      <parameter type-id="80f4b756" name="folder" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="6d9ce03e" name="warn" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="d943883a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_catalog_free" mangled-name="smoke_catalog_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_free@@SMOKE_1.1">
      <parameter type-id="816ae334" name="catalog" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_catalog_select" mangled-name="smoke_catalog_select" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_select@@SMOKE_1.1">
      <parameter type-id="816ae334" name="catalog" />
      <parameter type-id="b39bfc59" name="query" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="smoke_catalog_count" mangled-name="smoke_catalog_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_count@@SMOKE_1.1">
      <parameter type-id="06ae8fad" name="catalog" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="smoke_catalog_name" mangled-name="smoke_catalog_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_name@@SMOKE_1.1">
      <parameter type-id="06ae8fad" name="catalog" />
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="smoke_catalog_summary" mangled-name="smoke_catalog_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_summary@@SMOKE_1.1">
      <parameter type-id="06ae8fad" name="catalog" />
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="a859b350" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="lists.c" language="LANG_C11">
    <function-decl name="smoke_catalog_write" mangled-name="smoke_catalog_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_catalog_write@@SMOKE_1.1">
      <parameter type-id="06ae8fad" name="catalog" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="b59d7dce" name="most" />
      <parameter type-id="c894953d" name="force" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="read_timelines.c" language="LANG_C11">
    <class-decl name="smoke_sampler" is-struct="yes" visibility="default" is-declaration-only="yes" id="2708a652" />
    <class-decl name="smoke_summary" is-struct="yes" visibility="default" is-declaration-only="yes" id="2918ebff" />
    <function-decl name="smoke_batch_read_timelines" mangled-name="smoke_batch_read_timelines" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_read_timelines@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="refine.c" language="LANG_C11">
    <function-decl name="smoke_batch_refine" mangled-name="smoke_batch_refine" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_refine@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="80f4b756" name="run_folder" />
      <parameter type-id="a0eb0f08" name="moment" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="steps.c" language="LANG_C11">
    <class-decl name="smoke_batch_info" size-in-bits="640" is-struct="yes" visibility="default" id="ecddf53e">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="pending" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="outdated" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="finished" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="unreadable" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="usual_bytes" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="full_bytes" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="jobs" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="cores" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="folder" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_batch_info" type-id="ecddf53e" id="8d431f0b" />
    <pointer-type-def type-id="c894953d" size-in-bits="64" id="d8e6b335" />
    <qualified-type-def type-id="bb35f05a" const="yes" id="b5097a2a" />
    <pointer-type-def type-id="b5097a2a" size-in-bits="64" id="fdeb0e00" />
    <pointer-type-def type-id="8d431f0b" size-in-bits="64" id="565011c4" />
    <function-decl name="smoke_batch_plan" mangled-name="smoke_batch_plan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_plan@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="565011c4" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_get_run_name" mangled-name="smoke_batch_get_run_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_get_run_name@@SMOKE_1.1">
      <parameter type-id="fdeb0e00" name="batch" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="26a90f95" name="name" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_batch_make_run" mangled-name="smoke_batch_make_run" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_make_run@@SMOKE_1.1">
      <parameter type-id="fdeb0e00" name="batch" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_fail_run" mangled-name="smoke_batch_fail_run" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_fail_run@@SMOKE_1.1">
      <parameter type-id="fdeb0e00" name="batch" />
      <parameter type-id="b59d7dce" name="index" />
      <parameter type-id="80f4b756" name="reason" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_batch_finish" mangled-name="smoke_batch_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_finish@@SMOKE_1.1">
      <parameter type-id="fdeb0e00" name="batch" />
      <parameter type-id="d8e6b335" name="has_page" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_batch_run" mangled-name="smoke_batch_run" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_batch_run@@SMOKE_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="jobs.c" language="LANG_C11">
    <function-decl name="smoke_scene_plan_jobs" mangled-name="smoke_scene_plan_jobs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_scene_plan_jobs@@SMOKE_1.0">
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="78c01427" name="cores" />
      <return type-id="b59d7dce" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="query.c" language="LANG_C11">
    <class-decl name="smoke_match" size-in-bits="128" is-struct="yes" visibility="default" id="11dd47d4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="index" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="value" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="smoke_region" size-in-bits="448" is-struct="yes" visibility="default" id="67e5b6ab">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="from" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="to" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="low" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="high" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="share" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_match" type-id="11dd47d4" id="8884e4a7" />
    <typedef-decl name="smoke_metric" type-id="3ff5601b" id="1193d34a" />
    <typedef-decl name="smoke_region" type-id="67e5b6ab" id="52f870ba" />
    <qualified-type-def type-id="52f870ba" const="yes" id="62ee42ea" />
    <pointer-type-def type-id="62ee42ea" size-in-bits="64" id="7d131440" />
    <qualified-type-def type-id="a859b350" const="yes" id="fdaffa63" />
    <pointer-type-def type-id="fdaffa63" size-in-bits="64" id="a50700eb" />
    <pointer-type-def type-id="8884e4a7" size-in-bits="64" id="4dd6e402" />
    <pointer-type-def type-id="b39bfc59" size-in-bits="64" id="318e6909" />
    <pointer-type-def type-id="52f870ba" size-in-bits="64" id="3ad6631b" />
    <function-decl name="smoke_region_init" mangled-name="smoke_region_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_region_init@@SMOKE_1.0">
      <parameter type-id="3ad6631b" name="region" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_summary_measure" mangled-name="smoke_summary_measure" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_measure@@SMOKE_1.0">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="1193d34a" name="metric" />
      <parameter type-id="7d131440" name="region" />
      <parameter type-id="7408d286" name="value" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_query_create" mangled-name="smoke_query_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_create@@SMOKE_1.0">
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="318e6909" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_query_free" mangled-name="smoke_query_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_free@@SMOKE_1.0">
      <parameter type-id="b39bfc59" name="query" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_query_reach" mangled-name="smoke_query_reach" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_reach@@SMOKE_1.0">
      <parameter type-id="b39bfc59" name="query" />
      <parameter type-id="7d131440" name="region" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_query_avoid" mangled-name="smoke_query_avoid" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_avoid@@SMOKE_1.0">
      <parameter type-id="b39bfc59" name="query" />
      <parameter type-id="7d131440" name="region" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_query_rank" mangled-name="smoke_query_rank" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_rank@@SMOKE_1.0">
      <parameter type-id="b39bfc59" name="query" />
      <parameter type-id="1193d34a" name="metric" />
      <parameter type-id="7d131440" name="region" />
      <parameter type-id="c894953d" name="reverse" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_query_run" mangled-name="smoke_query_run" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_query_run@@SMOKE_1.0">
      <parameter type-id="b39bfc59" name="query" />
      <parameter type-id="a50700eb" name="summaries" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="4dd6e402" name="matches" />
      <return type-id="b59d7dce" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="sampler.c" language="LANG_C11">
    <qualified-type-def type-id="bec5bf4a" const="yes" id="5324d89a" />
    <pointer-type-def type-id="5324d89a" size-in-bits="64" id="93011d10" />
    <pointer-type-def type-id="ef776689" size-in-bits="64" id="9bf69299" />
    <class-decl name="smoke_summary" is-struct="yes" visibility="default" is-declaration-only="yes" id="2918ec00" />
    <function-decl name="smoke_sampler_create" mangled-name="smoke_sampler_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_sampler_create@@SMOKE_1.0">
      <parameter type-id="9c313c2d" name="seed" />
      <parameter type-id="a0eb0f08" name="from" />
      <parameter type-id="9bf69299" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_sampler_free" mangled-name="smoke_sampler_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_sampler_free@@SMOKE_1.0">
      <parameter type-id="ef776689" name="sampler" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_sampler_vary" mangled-name="smoke_sampler_vary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_sampler_vary@@SMOKE_1.0">
      <parameter type-id="ef776689" name="sampler" />
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="80f4b756" name="key" />
      <parameter type-id="80f4b756" name="values" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_sampler_combinations" mangled-name="smoke_sampler_combinations" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_sampler_combinations@@SMOKE_1.0">
      <parameter type-id="93011d10" name="sampler" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="smoke_sampler_draw" mangled-name="smoke_sampler_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_sampler_draw@@SMOKE_1.0">
      <parameter type-id="93011d10" name="sampler" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="9c313c2d" name="index" />
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="31f4a99e" name="timeline" />
      <parameter type-id="c0152e2d" name="notes" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="summary.c" language="LANG_C11">
    <class-decl name="smoke_summary_info" size-in-bits="448" is-struct="yes" visibility="default" id="fd5a98b6">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="samples" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="end_time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="origin" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="size" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="block_size" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="peak_mass" type-id="a6c45d85" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="smoke_summary_info" type-id="fd5a98b6" id="c08c6b1b" />
    <pointer-type-def type-id="c0152e2d" size-in-bits="64" id="68577505" />
    <pointer-type-def type-id="c08c6b1b" size-in-bits="64" id="ddf0d0fc" />
    <function-decl name="smoke_summary_create" mangled-name="smoke_summary_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_create@@SMOKE_1.0">
      <parameter type-id="68577505" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_summary_free" mangled-name="smoke_summary_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_free@@SMOKE_1.0">
      <parameter type-id="c0152e2d" name="summary" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_summary_get_info" mangled-name="smoke_summary_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_get_info@@SMOKE_1.0">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="ddf0d0fc" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="smoke_summary_set_note" mangled-name="smoke_summary_set_note" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_set_note@@SMOKE_1.0">
      <parameter type-id="c0152e2d" name="summary" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="80f4b756" name="text" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_summary_note" mangled-name="smoke_summary_note" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_note@@SMOKE_1.0">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="80f4b756" name="name" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="smoke_summary_note_name" mangled-name="smoke_summary_note_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_note_name@@SMOKE_1.0">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="smoke_summary_record" mangled-name="smoke_summary_record" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_record@@SMOKE_1.0">
      <parameter type-id="c0152e2d" name="summary" />
      <parameter type-id="86321489" name="solver" />
      <parameter type-id="a0eb0f08" name="time" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="summary_file.c" language="LANG_C11">
    <function-decl name="smoke_summary_save" mangled-name="smoke_summary_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_save@@SMOKE_1.0">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_summary_save_memory" mangled-name="smoke_summary_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_save_memory@@SMOKE_1.1">
      <parameter type-id="a859b350" name="summary" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_summary_load" mangled-name="smoke_summary_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_load@@SMOKE_1.0">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="68577505" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="smoke_summary_load_memory" mangled-name="smoke_summary_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="smoke_summary_load_memory@@SMOKE_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="68577505" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
</abi-corpus>