<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libairbend.so.1">
  <elf-function-symbols>
    <elf-symbol name="airbend_author_choices" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_author_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_author_finish" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_author_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_author_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_author_push" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_finish" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_get_frame" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_push" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_avatar_skeleton" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_batch_read_takes" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_builtin_model_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_get_info" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_join" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_read" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_clips_register" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_cut_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_dataset_add_background" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_dataset_examples" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_dataset_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_dataset_read" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_dataset_sources" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_files_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_find_alike" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_frame_get_layout" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_frame_get_values" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_graph_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_hits_cut" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_motion_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_motion_from_clip" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_motion_read" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_calibrate" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_draw" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_figure" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_finish" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_fire" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_get_scores" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_leave" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_push" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_push_sighting" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_record" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_report_work" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_set_color" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_set_fuel" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_set_mode" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_set_room" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_simulation" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_step" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_player_view" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_prop_driver" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_rotations_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_rotations_get_info" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_rotations_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_rotations_read" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_scene_accept_motion" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_scene_accept_props" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_segment_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_segment_takes" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_segment_takes_memory" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_shot_from_clip" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_shot_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_shot_read" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_finish" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_get_info" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_push" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_teacher_train" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_version" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_create" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_create_like" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_finish" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_followed_joint" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_free" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_get_scores" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_next" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_options_init" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_watcher_push" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_web_search" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="airbend_web_update" version="AIRBEND_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="author.c" language="LANG_C11">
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
    <class-decl name="airbend_author_options" size-in-bits="384" is-struct="yes" visibility="default" id="7ceb764b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="spotting" type-id="dd2f3355" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="expected" type-id="d99b5d98" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="on_step" type-id="ce83eaec" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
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
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="airbend_author" type-id="da3f79ea" id="e8cc0777" />
    <typedef-decl name="airbend_author_options" type-id="7ceb764b" id="5acefa06" />
    <typedef-decl name="airbend_error" type-id="6ef04555" id="b3b27daa" />
    <typedef-decl name="airbend_menu_step_fn" type-id="c822570a" id="664863db" />
    <typedef-decl name="airbend_parallel_for_fn" type-id="0dcc6de4" id="c3db7468" />
    <typedef-decl name="airbend_progress_fn" type-id="7ee67639" id="e4fc8ddc" />
    <typedef-decl name="airbend_status" type-id="3ff5601b" id="53f1d006" />
    <typedef-decl name="airbend_task_fn" type-id="609191f2" id="f1dd7a66" />
    <typedef-decl name="airbend_threads" type-id="fb558fb2" id="7f35b615" />
    <typedef-decl name="airbend_vec3" type-id="36da91fe" id="5946cd0f" />
    <typedef-decl name="airbend_warning_fn" type-id="fda39aa9" id="5bdd0bfd" />
    <typedef-decl name="gesture_event" type-id="d9190183" id="991a1610" />
    <typedef-decl name="gesture_event_kind" type-id="3ff5601b" id="47ae670b" />
    <typedef-decl name="gesture_model" type-id="05e23e1e" id="a2288835" />
    <typedef-decl name="gesture_spot_options" type-id="cd4d5134" id="9ce2828d" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <typedef-decl name="mocap_author" type-id="8540944f" id="762ce3da" />
    <typedef-decl name="mocap_axis" type-id="3ff5601b" id="69569040" />
    <typedef-decl name="mocap_bvh_offsets" type-id="3ff5601b" id="d953d3e0" />
    <typedef-decl name="mocap_frame" type-id="0cde4171" id="7f06bd52" />
    <typedef-decl name="mocap_handedness" type-id="3ff5601b" id="fb37d242" />
    <typedef-decl name="mocap_read_options" type-id="9c0174b5" id="ebf496d4" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <pointer-type-def type-id="e8cc0777" size-in-bits="64" id="434fda48" />
    <pointer-type-def type-id="434fda48" size-in-bits="64" id="58b4c846" />
    <pointer-type-def type-id="5acefa06" size-in-bits="64" id="c63621eb" />
    <pointer-type-def type-id="b3b27daa" size-in-bits="64" id="63c31b55" />
    <pointer-type-def type-id="664863db" size-in-bits="64" id="ce83eaec" />
    <pointer-type-def type-id="c3db7468" size-in-bits="64" id="16cb9d5b" />
    <pointer-type-def type-id="e4fc8ddc" size-in-bits="64" id="df6e0dc7" />
    <pointer-type-def type-id="f1dd7a66" size-in-bits="64" id="7d19c26d" />
    <pointer-type-def type-id="5bdd0bfd" size-in-bits="64" id="6d9ce03e" />
    <qualified-type-def type-id="e8cc0777" const="yes" id="350933a7" />
    <pointer-type-def type-id="350933a7" size-in-bits="64" id="0a7c26f7" />
    <qualified-type-def type-id="5acefa06" const="yes" id="ab174e36" />
    <pointer-type-def type-id="ab174e36" size-in-bits="64" id="71aff614" />
    <qualified-type-def type-id="5946cd0f" const="yes" id="7e62d6df" />
    <pointer-type-def type-id="7e62d6df" size-in-bits="64" id="ea9863af" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
    <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <qualified-type-def type-id="991a1610" const="yes" id="e6ec3de0" />
    <pointer-type-def type-id="e6ec3de0" size-in-bits="64" id="4fe544fe" />
    <qualified-type-def type-id="a2288835" const="yes" id="4f88f905" />
    <pointer-type-def type-id="4f88f905" size-in-bits="64" id="63a044fd" />
    <qualified-type-def type-id="9ce2828d" const="yes" id="5602a85d" />
    <pointer-type-def type-id="5602a85d" size-in-bits="64" id="dd2f3355" />
    <qualified-type-def type-id="762ce3da" const="yes" id="386def0a" />
    <pointer-type-def type-id="386def0a" size-in-bits="64" id="f50f6f60" />
    <qualified-type-def type-id="7f06bd52" const="yes" id="868e0b22" />
    <pointer-type-def type-id="868e0b22" size-in-bits="64" id="d99b5d98" />
    <qualified-type-def type-id="ebf496d4" const="yes" id="a27a0f84" />
    <pointer-type-def type-id="a27a0f84" size-in-bits="64" id="7426aeea" />
    <pointer-type-def type-id="fda39aa9" size-in-bits="64" id="8102f025" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e1e" />
    <class-decl name="mocap_author" is-struct="yes" visibility="default" is-declaration-only="yes" id="8540944f" />
    <type-decl name="void" id="48b5725f" />
    <class-decl name="airbend_author" is-struct="yes" visibility="default" is-declaration-only="yes" id="da3f79ea" />
    <function-decl name="airbend_author_options_init" mangled-name="airbend_author_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_options_init@@AIRBEND_1.1">
      <parameter type-id="c63621eb" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_author_create" mangled-name="airbend_author_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_create@@AIRBEND_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="80f4b756" name="menu_path" />
      <parameter type-id="71aff614" name="options" />
      <parameter type-id="58b4c846" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_author_free" mangled-name="airbend_author_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_free@@AIRBEND_1.1">
      <parameter type-id="434fda48" name="author" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_author_finish" mangled-name="airbend_author_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_finish@@AIRBEND_1.1">
      <parameter type-id="434fda48" name="author" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_author_push" mangled-name="airbend_author_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_push@@AIRBEND_1.1">
      <parameter type-id="434fda48" name="author" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_author_choices" mangled-name="airbend_author_choices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_author_choices@@AIRBEND_1.1">
      <parameter type-id="0a7c26f7" name="author" />
      <return type-id="f50f6f60" />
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
    <function-type size-in-bits="64" id="c822570a">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="a0eb0f08" />
      <parameter type-id="4fe544fe" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="609191f2">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="avatar.c" language="LANG_C11">
    <class-decl name="airbend_avatar_options" size-in-bits="448" is-struct="yes" visibility="default" id="63c1a99d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="calibration" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="motion" type-id="371203f5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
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
    <typedef-decl name="airbend_avatar" type-id="2f121000" id="37db19a5" />
    <typedef-decl name="airbend_avatar_options" type-id="63c1a99d" id="9596c600" />
    <typedef-decl name="airbend_clips" type-id="74b1a7b4" id="253dc38b" />
    <typedef-decl name="airbend_quat" type-id="f4095b9a" id="8e8ac543" />
    <typedef-decl name="mocap_avatar_match" type-id="95f14faf" id="94b44c9e" />
    <typedef-decl name="mocap_avatar_match_fn" type-id="711092af" id="73986a13" />
    <typedef-decl name="mocap_avatar_options" type-id="7e788848" id="620f4f8d" />
    <typedef-decl name="mocap_avatar_pose" type-id="f99edc4b" id="73db9c8c" />
    <typedef-decl name="mocap_avatar_pose_fn" type-id="7950f55c" id="f9ee6449" />
    <typedef-decl name="mocap_avatar_source" type-id="1f00c12b" id="373863a0" />
    <typedef-decl name="mocap_clip" type-id="3b379b52" id="28fbd9bf" />
    <pointer-type-def type-id="37db19a5" size-in-bits="64" id="8972d226" />
    <pointer-type-def type-id="8972d226" size-in-bits="64" id="6bc0a8e4" />
    <pointer-type-def type-id="9596c600" size-in-bits="64" id="599b2e8d" />
    <qualified-type-def type-id="37db19a5" const="yes" id="819e4b95" />
    <pointer-type-def type-id="819e4b95" size-in-bits="64" id="cb313dad" />
    <qualified-type-def type-id="9596c600" const="yes" id="ed6f4330" />
    <pointer-type-def type-id="ed6f4330" size-in-bits="64" id="e026a1ee" />
    <qualified-type-def type-id="253dc38b" const="yes" id="70659bbb" />
    <pointer-type-def type-id="70659bbb" size-in-bits="64" id="80f3e543" />
    <qualified-type-def type-id="8e8ac543" const="yes" id="511c3773" />
    <pointer-type-def type-id="511c3773" size-in-bits="64" id="086b211b" />
    <qualified-type-def type-id="620f4f8d" const="yes" id="4341797d" />
    <pointer-type-def type-id="4341797d" size-in-bits="64" id="371203f5" />
    <qualified-type-def type-id="73db9c8c" const="yes" id="1974d5bc" />
    <pointer-type-def type-id="1974d5bc" size-in-bits="64" id="a8ec3b22" />
    <qualified-type-def type-id="373863a0" const="yes" id="d12608f0" />
    <pointer-type-def type-id="d12608f0" size-in-bits="64" id="18dfef2e" />
    <qualified-type-def type-id="28fbd9bf" const="yes" id="de4e68af" />
    <pointer-type-def type-id="de4e68af" size-in-bits="64" id="7a6e895f" />
    <pointer-type-def type-id="94b44c9e" size-in-bits="64" id="2174b957" />
    <pointer-type-def type-id="73986a13" size-in-bits="64" id="7e8ec0d2" />
    <pointer-type-def type-id="f9ee6449" size-in-bits="64" id="da289066" />
    <pointer-type-def type-id="28fbd9bf" size-in-bits="64" id="7c882690" />
    <pointer-type-def type-id="7c882690" size-in-bits="64" id="c454f6ce" />
    <pointer-type-def type-id="7f06bd52" size-in-bits="64" id="3a6334c9" />
    <class-decl name="airbend_clips" is-struct="yes" visibility="default" is-declaration-only="yes" id="74b1a7b4" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b52" />
    <class-decl name="airbend_avatar" is-struct="yes" visibility="default" is-declaration-only="yes" id="2f121000" />
    <function-decl name="airbend_avatar_options_init" mangled-name="airbend_avatar_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_options_init@@AIRBEND_1.1">
      <parameter type-id="599b2e8d" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_avatar_create" mangled-name="airbend_avatar_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_create@@AIRBEND_1.1">
      <parameter type-id="80f3e543" name="library" />
      <parameter type-id="e026a1ee" name="options" />
      <parameter type-id="6bc0a8e4" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_avatar_push" mangled-name="airbend_avatar_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_push@@AIRBEND_1.1">
      <parameter type-id="8972d226" name="avatar" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_avatar_finish" mangled-name="airbend_avatar_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_finish@@AIRBEND_1.1">
      <parameter type-id="8972d226" name="avatar" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_avatar_skeleton" mangled-name="airbend_avatar_skeleton" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_skeleton@@AIRBEND_1.1">
      <parameter type-id="cb313dad" name="avatar" />
      <return type-id="7a6e895f" />
    </function-decl>
    <function-decl name="airbend_avatar_get_frame" mangled-name="airbend_avatar_get_frame" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_get_frame@@AIRBEND_1.1">
      <parameter type-id="8972d226" name="avatar" />
      <parameter type-id="a8ec3b22" name="pose" />
      <parameter type-id="3a6334c9" name="frame" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_avatar_free" mangled-name="airbend_avatar_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_avatar_free@@AIRBEND_1.1">
      <parameter type-id="8972d226" name="avatar" />
      <return type-id="48b5725f" />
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
  <abi-instr address-size="64" path="version.c" language="LANG_C11">
    <function-decl name="airbend_version" mangled-name="airbend_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_version@@AIRBEND_1.1">
      <return type-id="8f92235e" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="blend.c" language="LANG_C11">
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
    <typedef-decl name="mocap_registration" type-id="4f4e4f95" id="ed7bca84" />
    <qualified-type-def type-id="9f961b61" const="yes" id="7b873691" />
    <pointer-type-def type-id="7b873691" size-in-bits="64" id="30db2861" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="38659bbd" size-in-bits="64" id="08ef897e" />
    <pointer-type-def type-id="ed7bca84" size-in-bits="64" id="05882675" />
    <pointer-type-def type-id="05882675" size-in-bits="64" id="1454678d" />
    <class-decl name="airbend_clips" is-struct="yes" visibility="default" is-declaration-only="yes" id="74b1a7b5" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b53" />
    <class-decl name="mocap_registration" is-struct="yes" visibility="default" is-declaration-only="yes" id="4f4e4f95" />
    <function-decl name="airbend_clips_register" mangled-name="airbend_clips_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_register@@AIRBEND_1.1">
      <parameter type-id="80f3e543" name="clips" />
      <parameter type-id="30db2861" name="options" />
      <parameter type-id="1454678d" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_clips_join" mangled-name="airbend_clips_join" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_join@@AIRBEND_1.1">
      <parameter type-id="80f3e543" name="clips" />
      <parameter type-id="30db2861" name="options" />
      <parameter type-id="c454f6ce" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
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
    <typedef-decl name="mocap_graph" type-id="5cfa43a8" id="25f055e3" />
    <typedef-decl name="mocap_graph_options" type-id="2c18e1f5" id="4cb9102a" />
    <typedef-decl name="mocap_meet_fn" type-id="5cab54fd" id="041e2e27" />
    <typedef-decl name="mocap_meeting" type-id="7610d91d" id="a77dd9be" />
    <typedef-decl name="mocap_meeting_fn" type-id="27ee1d7b" id="2db12173" />
    <qualified-type-def type-id="7f35b615" const="yes" id="e8c6fb25" />
    <pointer-type-def type-id="e8c6fb25" size-in-bits="64" id="803d389d" />
    <qualified-type-def type-id="7a6e895f" const="yes" id="29af736c" />
    <pointer-type-def type-id="29af736c" size-in-bits="64" id="e5327732" />
    <qualified-type-def type-id="4cb9102a" const="yes" id="952a7c5a" />
    <pointer-type-def type-id="952a7c5a" size-in-bits="64" id="41e1e450" />
    <qualified-type-def type-id="a77dd9be" const="yes" id="2c95ea4e" />
    <pointer-type-def type-id="2c95ea4e" size-in-bits="64" id="93fffb6c" />
    <pointer-type-def type-id="25f055e3" size-in-bits="64" id="dd09adae" />
    <pointer-type-def type-id="dd09adae" size-in-bits="64" id="7a3c26cc" />
    <pointer-type-def type-id="041e2e27" size-in-bits="64" id="278e19b6" />
    <pointer-type-def type-id="2db12173" size-in-bits="64" id="ece5e538" />
    <class-decl name="airbend_clips" is-struct="yes" visibility="default" is-declaration-only="yes" id="74b1a7b6" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b54" />
    <class-decl name="mocap_graph" is-struct="yes" visibility="default" is-declaration-only="yes" id="5cfa43a8" />
    <function-decl name="airbend_graph_create" mangled-name="airbend_graph_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_graph_create@@AIRBEND_1.1">
      <parameter type-id="80f3e543" name="clips" />
      <parameter type-id="41e1e450" name="options" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="7a3c26cc" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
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
  <abi-instr address-size="64" path="clips.c" language="LANG_C11">
    <class-decl name="airbend_clips_info" size-in-bits="448" is-struct="yes" visibility="default" id="1de1bf49">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="clips" type-id="e5327732" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="names" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="files" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="starts" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="listed" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_clips_options" size-in-bits="448" is-struct="yes" visibility="default" id="57683909">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="max_per_path" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="max_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="on_error" type-id="b3abf640" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="piped_list" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_clips_info" type-id="1de1bf49" id="199d74a0" />
    <typedef-decl name="airbend_clips_options" type-id="57683909" id="62a15682" />
    <typedef-decl name="airbend_error_fn" type-id="467994ff" id="69bb03df" />
    <pointer-type-def type-id="253dc38b" size-in-bits="64" id="2268b252" />
    <pointer-type-def type-id="2268b252" size-in-bits="64" id="a2d0f2e8" />
    <pointer-type-def type-id="199d74a0" size-in-bits="64" id="ea280aa1" />
    <pointer-type-def type-id="62a15682" size-in-bits="64" id="ea60ffc1" />
    <pointer-type-def type-id="69bb03df" size-in-bits="64" id="b3abf640" />
    <qualified-type-def type-id="62a15682" const="yes" id="bfbb03b2" />
    <pointer-type-def type-id="bfbb03b2" size-in-bits="64" id="6b66a848" />
    <qualified-type-def type-id="b3b27daa" const="yes" id="02dfa37a" />
    <pointer-type-def type-id="02dfa37a" size-in-bits="64" id="d60e16f0" />
    <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
    <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b55" />
    <function-decl name="airbend_clips_options_init" mangled-name="airbend_clips_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_options_init@@AIRBEND_1.1">
      <parameter type-id="ea60ffc1" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_clips_read" mangled-name="airbend_clips_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_read@@AIRBEND_1.1">
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="6b66a848" name="options" />
      <parameter type-id="a2d0f2e8" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_clips_create" mangled-name="airbend_clips_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_create@@AIRBEND_1.1">
      <parameter type-id="e5327732" name="clips" />
      <parameter type-id="13956559" name="names" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="a2d0f2e8" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_clips_get_info" mangled-name="airbend_clips_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_get_info@@AIRBEND_1.1">
      <parameter type-id="80f3e543" name="clips" />
      <parameter type-id="ea280aa1" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_clips_free" mangled-name="airbend_clips_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_clips_free@@AIRBEND_1.1">
      <parameter type-id="2268b252" name="clips" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-type size-in-bits="64" id="467994ff">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="d60e16f0" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="dataset.c" language="LANG_C11">
    <class-decl name="airbend_files_options" size-in-bits="512" is-struct="yes" visibility="default" id="fa0e6d71">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="pattern" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="unlabelled" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="skip_bad" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="skip_untracked" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="on_error" type-id="b3abf640" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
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
    <typedef-decl name="airbend_dataset" type-id="d0039ba7" id="fbcfb1ec" />
    <typedef-decl name="airbend_files_options" type-id="fa0e6d71" id="f2f87df2" />
    <typedef-decl name="gesture_set" type-id="e5b9baff" id="8b41d0c8" />
    <typedef-decl name="gesture_source" type-id="d07a3ad4" id="cbfb99bd" />
    <pointer-type-def type-id="fbcfb1ec" size-in-bits="64" id="918c3c2f" />
    <pointer-type-def type-id="918c3c2f" size-in-bits="64" id="24c27bdf" />
    <qualified-type-def type-id="fbcfb1ec" const="yes" id="6eb43afc" />
    <pointer-type-def type-id="6eb43afc" size-in-bits="64" id="1bb89ee2" />
    <qualified-type-def type-id="f2f87df2" const="yes" id="340e9ac2" />
    <pointer-type-def type-id="340e9ac2" size-in-bits="64" id="dafddb38" />
    <qualified-type-def type-id="8b41d0c8" const="yes" id="5e944618" />
    <pointer-type-def type-id="5e944618" size-in-bits="64" id="156a80b6" />
    <qualified-type-def type-id="cbfb99bd" const="yes" id="92da748d" />
    <pointer-type-def type-id="92da748d" size-in-bits="64" id="d4e5a2e5" />
    <class-decl name="gesture_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="e5b9baff" />
    <class-decl name="airbend_dataset" is-struct="yes" visibility="default" is-declaration-only="yes" id="d0039ba7" />
    <function-decl name="airbend_dataset_read" mangled-name="airbend_dataset_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_dataset_read@@AIRBEND_1.1">
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="dafddb38" name="options" />
      <parameter type-id="24c27bdf" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_dataset_add_background" mangled-name="airbend_dataset_add_background" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_dataset_add_background@@AIRBEND_1.1">
      <parameter type-id="918c3c2f" name="dataset" />
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="dafddb38" name="theirs" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_dataset_free" mangled-name="airbend_dataset_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_dataset_free@@AIRBEND_1.1">
      <parameter type-id="918c3c2f" name="dataset" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_dataset_examples" mangled-name="airbend_dataset_examples" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_dataset_examples@@AIRBEND_1.1">
      <parameter type-id="1bb89ee2" name="dataset" />
      <return type-id="156a80b6" />
    </function-decl>
    <function-decl name="airbend_dataset_sources" mangled-name="airbend_dataset_sources" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_dataset_sources@@AIRBEND_1.1">
      <parameter type-id="1bb89ee2" name="dataset" />
      <return type-id="d4e5a2e5" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="files.c" language="LANG_C11">
    <pointer-type-def type-id="f2f87df2" size-in-bits="64" id="2a0bc489" />
    <function-decl name="airbend_files_options_init" mangled-name="airbend_files_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_files_options_init@@AIRBEND_1.1">
      <parameter type-id="2a0bc489" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="hits.c" language="LANG_C11">
    <class-decl name="airbend_cut_options" size-in-bits="384" is-struct="yes" visibility="default" id="ae46efe6">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="max_hits" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="on_clip" type-id="c8c9b19b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="loop" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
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
    <typedef-decl name="airbend_cut_options" type-id="ae46efe6" id="ad5516c9" />
    <typedef-decl name="airbend_hit_fn" type-id="9b313acb" id="52656f4e" />
    <typedef-decl name="airbend_picture" type-id="85205925" id="8943790e" />
    <typedef-decl name="gesture_hits" type-id="07638f87" id="e70bf27a" />
    <typedef-decl name="gesture_web" type-id="9e2a737d" id="4b8b866e" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <pointer-type-def type-id="ad5516c9" size-in-bits="64" id="90d4526c" />
    <pointer-type-def type-id="52656f4e" size-in-bits="64" id="c8c9b19b" />
    <pointer-type-def type-id="8943790e" size-in-bits="64" id="fc8ef1e5" />
    <qualified-type-def type-id="ad5516c9" const="yes" id="290abf39" />
    <pointer-type-def type-id="290abf39" size-in-bits="64" id="aeeacae9" />
    <qualified-type-def type-id="e70bf27a" const="yes" id="c1ad576a" />
    <pointer-type-def type-id="c1ad576a" size-in-bits="64" id="23e059c0" />
    <qualified-type-def type-id="4b8b866e" const="yes" id="0159c55e" />
    <pointer-type-def type-id="0159c55e" size-in-bits="64" id="9451d59c" />
    <pointer-type-def type-id="b96825af" size-in-bits="64" id="ae3e8ca6" />
    <class-decl name="gesture_hits" is-struct="yes" visibility="default" is-declaration-only="yes" id="07638f87" />
    <class-decl name="gesture_web" is-struct="yes" visibility="default" is-declaration-only="yes" id="9e2a737d" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b56" />
    <function-decl name="airbend_cut_options_init" mangled-name="airbend_cut_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_cut_options_init@@AIRBEND_1.1">
      <parameter type-id="90d4526c" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_hits_cut" mangled-name="airbend_hits_cut" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_hits_cut@@AIRBEND_1.1">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="23e059c0" name="hits" />
      <parameter type-id="aeeacae9" name="options" />
      <parameter type-id="fc8ef1e5" name="sheet" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="9b313acb">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="7a6e895f" />
      <parameter type-id="63c31b55" />
      <return type-id="53f1d006" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="motion.c" language="LANG_C11">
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
    <qualified-type-def type-id="5c2f455e" const="yes" id="e81b382e" />
    <pointer-type-def type-id="e81b382e" size-in-bits="64" id="66d92e4c" />
    <pointer-type-def type-id="5c2f455e" size-in-bits="64" id="32fb1ab3" />
    <pointer-type-def type-id="9bed39da" size-in-bits="64" id="5bf607d3" />
    <pointer-type-def type-id="5bf607d3" size-in-bits="64" id="bd4e8cfb" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b57" />
    <function-decl name="airbend_motion_from_clip" mangled-name="airbend_motion_from_clip" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_motion_from_clip@@AIRBEND_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="bd4e8cfb" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_motion_read" mangled-name="airbend_motion_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_motion_read@@AIRBEND_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="7426aeea" name="options" />
      <parameter type-id="bd4e8cfb" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_motion_free" mangled-name="airbend_motion_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_motion_free@@AIRBEND_1.1">
      <parameter type-id="5bf607d3" name="motion" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_frame_get_layout" mangled-name="airbend_frame_get_layout" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_frame_get_layout@@AIRBEND_1.1">
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="32fb1ab3" name="layout" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_frame_get_values" mangled-name="airbend_frame_get_values" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_frame_get_values@@AIRBEND_1.1">
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="361f7a7d" name="values" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="rotations.c" language="LANG_C11">
    <class-decl name="airbend_rotations_info" size-in-bits="640" is-struct="yes" visibility="default" id="e7779d7d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="rate" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="query_start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="query" type-id="38a7f067" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="joint_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="template_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="templates" type-id="80681d27" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="template_starts" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="manifest" type-id="96fe2696" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_rotations_options" size-in-bits="512" is-struct="yes" visibility="default" id="f75bd11d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="rate" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="start" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="end" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="latest" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="joints" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="section" type-id="e637737b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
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
    <typedef-decl name="airbend_rotations" type-id="cbbcc780" id="41531eab" />
    <typedef-decl name="airbend_rotations_info" type-id="e7779d7d" id="2161c100" />
    <typedef-decl name="airbend_rotations_options" type-id="f75bd11d" id="c80df662" />
    <typedef-decl name="airbend_section" type-id="3ff5601b" id="e637737b" />
    <typedef-decl name="gesture_rotations" type-id="d53cac48" id="38a7f067" />
    <typedef-decl name="mocap_manifest" type-id="c540d9b1" id="e2429828" />
    <pointer-type-def type-id="41531eab" size-in-bits="64" id="6d8b62b6" />
    <pointer-type-def type-id="6d8b62b6" size-in-bits="64" id="0e6c3b94" />
    <pointer-type-def type-id="2161c100" size-in-bits="64" id="caaa80fd" />
    <pointer-type-def type-id="c80df662" size-in-bits="64" id="88488b1d" />
    <qualified-type-def type-id="41531eab" const="yes" id="524a195b" />
    <pointer-type-def type-id="524a195b" size-in-bits="64" id="fba60ce3" />
    <qualified-type-def type-id="c80df662" const="yes" id="0bc0c892" />
    <pointer-type-def type-id="0bc0c892" size-in-bits="64" id="387bf9a8" />
    <qualified-type-def type-id="38a7f067" const="yes" id="3d8c02b7" />
    <pointer-type-def type-id="3d8c02b7" size-in-bits="64" id="80681d27" />
    <qualified-type-def type-id="e2429828" const="yes" id="7f8934f8" />
    <pointer-type-def type-id="7f8934f8" size-in-bits="64" id="96fe2696" />
    <class-decl name="mocap_manifest" is-struct="yes" visibility="default" is-declaration-only="yes" id="c540d9b1" />
    <function-decl name="airbend_rotations_options_init" mangled-name="airbend_rotations_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_rotations_options_init@@AIRBEND_1.1">
      <parameter type-id="88488b1d" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <class-decl name="airbend_rotations" is-struct="yes" visibility="default" is-declaration-only="yes" id="cbbcc780" />
    <function-decl name="airbend_rotations_read" mangled-name="airbend_rotations_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_rotations_read@@AIRBEND_1.1">
      <parameter type-id="80f4b756" name="query" />
      <parameter type-id="13956559" name="templates" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="387bf9a8" name="options" />
      <parameter type-id="0e6c3b94" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_rotations_free" mangled-name="airbend_rotations_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_rotations_free@@AIRBEND_1.1">
      <parameter type-id="6d8b62b6" name="rotations" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_rotations_get_info" mangled-name="airbend_rotations_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_rotations_get_info@@AIRBEND_1.1">
      <parameter type-id="fba60ce3" name="rotations" />
      <parameter type-id="caaa80fd" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="segment.c" language="LANG_C11">
    <class-decl name="airbend_segment_options" size-in-bits="320" is-struct="yes" visibility="default" id="4f570d2b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="files" type-id="dafddb38" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="cutting" type-id="0afa6d52" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="label" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="subject" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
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
    <typedef-decl name="airbend_segment_options" type-id="4f570d2b" id="67e380e0" />
    <typedef-decl name="gesture_segment_options" type-id="e3d3b2c3" id="eb99f23c" />
    <pointer-type-def type-id="67e380e0" size-in-bits="64" id="84d5d93b" />
    <qualified-type-def type-id="67e380e0" const="yes" id="d5d58e50" />
    <pointer-type-def type-id="d5d58e50" size-in-bits="64" id="192f4a0e" />
    <qualified-type-def type-id="eb99f23c" const="yes" id="c2a1f88c" />
    <pointer-type-def type-id="c2a1f88c" size-in-bits="64" id="0afa6d52" />
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
    <function-decl name="airbend_segment_options_init" mangled-name="airbend_segment_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_segment_options_init@@AIRBEND_1.1">
      <parameter type-id="84d5d93b" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_segment_takes" mangled-name="airbend_segment_takes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_segment_takes@@AIRBEND_1.1">
      <parameter type-id="13956559" name="takes" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="192f4a0e" name="options" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_segment_takes_memory" mangled-name="airbend_segment_takes_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_segment_takes_memory@@AIRBEND_1.1">
      <parameter type-id="13956559" name="takes" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="192f4a0e" name="options" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="watcher.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <class-decl name="airbend_watcher_options" size-in-bits="384" is-struct="yes" visibility="default" id="18e14dd2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="spotting" type-id="dd2f3355" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="expected" type-id="d99b5d98" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="follows" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="follow_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="follows_hand" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="listens" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_watcher" type-id="4e79069b" id="64944804" />
    <typedef-decl name="airbend_watcher_options" type-id="18e14dd2" id="992108d9" />
    <pointer-type-def type-id="64944804" size-in-bits="64" id="6a3c1fab" />
    <pointer-type-def type-id="6a3c1fab" size-in-bits="64" id="bda59813" />
    <pointer-type-def type-id="992108d9" size-in-bits="64" id="24952d40" />
    <qualified-type-def type-id="64944804" const="yes" id="241bf314" />
    <pointer-type-def type-id="241bf314" size-in-bits="64" id="15ffea9a" />
    <qualified-type-def type-id="992108d9" const="yes" id="61443ea9" />
    <pointer-type-def type-id="61443ea9" size-in-bits="64" id="a16e6839" />
    <pointer-type-def type-id="991a1610" size-in-bits="64" id="aaba5233" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e1f" />
    <class-decl name="airbend_watcher" is-struct="yes" visibility="default" is-declaration-only="yes" id="4e79069b" />
    <function-decl name="airbend_watcher_options_init" mangled-name="airbend_watcher_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_options_init@@AIRBEND_1.1">
      <parameter type-id="24952d40" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_watcher_create" mangled-name="airbend_watcher_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_create@@AIRBEND_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="a16e6839" name="theirs" />
      <parameter type-id="bda59813" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_watcher_free" mangled-name="airbend_watcher_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_free@@AIRBEND_1.1">
      <parameter type-id="6a3c1fab" name="watcher" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_watcher_create_like" mangled-name="airbend_watcher_create_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_create_like@@AIRBEND_1.1">
      <parameter type-id="15ffea9a" name="other" />
      <parameter type-id="bda59813" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_watcher_followed_joint" mangled-name="airbend_watcher_followed_joint" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_followed_joint@@AIRBEND_1.1">
      <parameter type-id="15ffea9a" name="watcher" />
      <parameter type-id="3ff5601b" name="follower" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="airbend_watcher_finish" mangled-name="airbend_watcher_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_finish@@AIRBEND_1.1">
      <parameter type-id="6a3c1fab" name="watcher" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_watcher_push" mangled-name="airbend_watcher_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_push@@AIRBEND_1.1">
      <parameter type-id="6a3c1fab" name="watcher" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="a0eb0f08" name="now" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_watcher_get_scores" mangled-name="airbend_watcher_get_scores" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_get_scores@@AIRBEND_1.1">
      <parameter type-id="15ffea9a" name="watcher" />
      <parameter type-id="361f7a7d" name="scores" />
      <parameter type-id="361f7a7d" name="progress" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_watcher_next" mangled-name="airbend_watcher_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_watcher_next@@AIRBEND_1.1">
      <parameter type-id="6a3c1fab" name="watcher" />
      <parameter type-id="aaba5233" name="event" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="c894953d" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="web.c" language="LANG_C11">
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
    <typedef-decl name="gesture_search_options" type-id="ce483290" id="d27e6a29" />
    <qualified-type-def type-id="d27e6a29" const="yes" id="12de4499" />
    <pointer-type-def type-id="12de4499" size-in-bits="64" id="66e625c9" />
    <pointer-type-def type-id="e70bf27a" size-in-bits="64" id="98e849df" />
    <pointer-type-def type-id="98e849df" size-in-bits="64" id="aaac6caf" />
    <pointer-type-def type-id="4b8b866e" size-in-bits="64" id="20b9a6ad" />
    <class-decl name="gesture_hits" is-struct="yes" visibility="default" is-declaration-only="yes" id="07638f88" />
    <class-decl name="gesture_web" is-struct="yes" visibility="default" is-declaration-only="yes" id="9e2a737e" />
    <function-decl name="airbend_web_update" mangled-name="airbend_web_update" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_web_update@@AIRBEND_1.1">
      <parameter type-id="20b9a6ad" name="web" />
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="dafddb38" name="options" />
      <parameter type-id="78c01427" name="added" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_web_search" mangled-name="airbend_web_search" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_web_search@@AIRBEND_1.1">
      <parameter type-id="9451d59c" name="web" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="a0eb0f08" name="start" />
      <parameter type-id="a0eb0f08" name="end" />
      <parameter type-id="7426aeea" name="read" />
      <parameter type-id="66e625c9" name="options" />
      <parameter type-id="aaac6caf" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="player.c" language="LANG_C11">
    <class-decl name="airbend_player_options" size-in-bits="768" is-struct="yes" visibility="default" id="26394d61">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="scene" type-id="2bcc6d7c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="spotting" type-id="dd2f3355" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="follows" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="follow_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="body" type-id="48e1c9f8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="live" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="on_event" type-id="97f1a676" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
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
    <typedef-decl name="airbend_body" type-id="3ff5601b" id="48e1c9f8" />
    <typedef-decl name="airbend_event_fn" type-id="47fa1a3c" id="cee210a1" />
    <typedef-decl name="airbend_player" type-id="bc1df57c" id="3fdaf7f1" />
    <typedef-decl name="airbend_player_options" type-id="26394d61" id="15e43d84" />
    <typedef-decl name="mocap_figure" type-id="8aed1d14" id="b744e0c5" />
    <typedef-decl name="mocap_landmark" type-id="621c4074" id="8a962901" />
    <typedef-decl name="mocap_rgb" type-id="f25346f7" id="0b48ccd8" />
    <typedef-decl name="mocap_room" type-id="7831bccf" id="f623819e" />
    <typedef-decl name="mocap_room_fit" type-id="3ff5601b" id="50683af2" />
    <typedef-decl name="mocap_sighting" type-id="a6483f2b" id="a088261e" />
    <typedef-decl name="smoke_body_mode" type-id="3ff5601b" id="66eacaa0" />
    <typedef-decl name="smoke_scene" type-id="39d9dac1" id="0abb61ae" />
    <typedef-decl name="smoke_simulation" type-id="17891750" id="e5de0e01" />
    <typedef-decl name="smoke_solid_style" type-id="3ff5601b" id="ce5074ff" />
    <typedef-decl name="smoke_view" type-id="f2fcf346" id="467d1ccf" />
    <typedef-decl name="smoke_view_mode" type-id="3ff5601b" id="1c4b3d83" />
    <pointer-type-def type-id="cee210a1" size-in-bits="64" id="97f1a676" />
    <pointer-type-def type-id="3fdaf7f1" size-in-bits="64" id="151b2f4a" />
    <pointer-type-def type-id="151b2f4a" size-in-bits="64" id="99cb9420" />
    <pointer-type-def type-id="15e43d84" size-in-bits="64" id="02578fa9" />
    <qualified-type-def type-id="3fdaf7f1" const="yes" id="72882921" />
    <pointer-type-def type-id="72882921" size-in-bits="64" id="57589c51" />
    <qualified-type-def type-id="15e43d84" const="yes" id="a8a07834" />
    <pointer-type-def type-id="a8a07834" size-in-bits="64" id="929d173a" />
    <qualified-type-def type-id="b744e0c5" const="yes" id="c562e655" />
    <pointer-type-def type-id="c562e655" size-in-bits="64" id="39b0d9ed" />
    <qualified-type-def type-id="8a962901" const="yes" id="e4d6dd71" />
    <pointer-type-def type-id="e4d6dd71" size-in-bits="64" id="993e7641" />
    <qualified-type-def type-id="f623819e" const="yes" id="4e1cf80e" />
    <pointer-type-def type-id="4e1cf80e" size-in-bits="64" id="1b9aa0ac" />
    <qualified-type-def type-id="a088261e" const="yes" id="952ab2ae" />
    <pointer-type-def type-id="952ab2ae" size-in-bits="64" id="563705cc" />
    <qualified-type-def type-id="0abb61ae" const="yes" id="356b3a3e" />
    <pointer-type-def type-id="356b3a3e" size-in-bits="64" id="2bcc6d7c" />
    <qualified-type-def type-id="b96825af" const="yes" id="2b61797f" />
    <pointer-type-def type-id="2b61797f" size-in-bits="64" id="9f7200cf" />
    <pointer-type-def type-id="e5de0e01" size-in-bits="64" id="50e1ada6" />
    <pointer-type-def type-id="467d1ccf" size-in-bits="64" id="23ac944c" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e20" />
    <class-decl name="mocap_figure" is-struct="yes" visibility="default" is-declaration-only="yes" id="8aed1d14" />
    <class-decl name="smoke_scene" is-struct="yes" visibility="default" is-declaration-only="yes" id="39d9dac1" />
    <class-decl name="smoke_simulation" is-struct="yes" visibility="default" is-declaration-only="yes" id="17891750" />
    <class-decl name="airbend_player" is-struct="yes" visibility="default" is-declaration-only="yes" id="bc1df57c" />
    <function-decl name="airbend_player_options_init" mangled-name="airbend_player_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_options_init@@AIRBEND_1.1">
      <parameter type-id="02578fa9" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_player_create" mangled-name="airbend_player_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_create@@AIRBEND_1.1">
      <parameter type-id="63a044fd" name="model" />
      <parameter type-id="929d173a" name="options" />
      <parameter type-id="99cb9420" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_free" mangled-name="airbend_player_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_free@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_player_fire" mangled-name="airbend_player_fire" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_fire@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="4fe544fe" name="event" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_leave" mangled-name="airbend_player_leave" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_leave@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_push" mangled-name="airbend_player_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_push@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="d99b5d98" name="given" />
      <parameter type-id="a0eb0f08" name="now" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_push_sighting" mangled-name="airbend_player_push_sighting" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_push_sighting@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="563705cc" name="given" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_finish" mangled-name="airbend_player_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_finish@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_set_color" mangled-name="airbend_player_set_color" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_set_color@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="5946cd0f" name="color" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_set_mode" mangled-name="airbend_player_set_mode" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_set_mode@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="66eacaa0" name="mode" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_set_fuel" mangled-name="airbend_player_set_fuel" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_set_fuel@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="a6c45d85" name="fuel" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_get_scores" mangled-name="airbend_player_get_scores" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_get_scores@@AIRBEND_1.1">
      <parameter type-id="57589c51" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <parameter type-id="361f7a7d" name="scores" />
      <parameter type-id="361f7a7d" name="progress" />
      <return type-id="c894953d" />
    </function-decl>
    <function-decl name="airbend_player_figure" mangled-name="airbend_player_figure" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_figure@@AIRBEND_1.1">
      <parameter type-id="57589c51" name="player" />
      <parameter type-id="8f92235e" name="person" />
      <return type-id="39b0d9ed" />
    </function-decl>
    <function-decl name="airbend_player_calibrate" mangled-name="airbend_player_calibrate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_calibrate@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <return type-id="1b9aa0ac" />
    </function-decl>
    <function-decl name="airbend_player_set_room" mangled-name="airbend_player_set_room" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_set_room@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="8f92235e" name="index" />
      <parameter type-id="1b9aa0ac" name="room" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_record" mangled-name="airbend_player_record" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_record@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="80f4b756" name="folder" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_step" mangled-name="airbend_player_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_step@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_draw" mangled-name="airbend_player_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_draw@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="ae3e8ca6" name="rgba" />
      <parameter type-id="3ff5601b" name="width" />
      <parameter type-id="3ff5601b" name="height" />
      <parameter type-id="b59d7dce" name="stride" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_player_report_work" mangled-name="airbend_player_report_work" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_report_work@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_player_view" mangled-name="airbend_player_view" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_view@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <return type-id="23ac944c" />
    </function-decl>
    <function-decl name="airbend_player_simulation" mangled-name="airbend_player_simulation" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_player_simulation@@AIRBEND_1.1">
      <parameter type-id="151b2f4a" name="player" />
      <return type-id="50e1ada6" />
    </function-decl>
    <function-type size-in-bits="64" id="47fa1a3c">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="8f92235e" />
      <parameter type-id="80f4b756" />
      <parameter type-id="4fe544fe" />
      <return type-id="c894953d" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="prop.c" language="LANG_C11">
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
    <typedef-decl name="smoke_file" type-id="c5a2f81d" id="35295de8" />
    <typedef-decl name="smoke_id" type-id="8f92235e" id="8af6c933" />
    <typedef-decl name="smoke_mesh" type-id="c494eec6" id="7701dcf7" />
    <typedef-decl name="smoke_prop" type-id="41b90cee" id="32de93ff" />
    <typedef-decl name="smoke_prop_driver" type-id="cc2af391" id="061bfade" />
    <typedef-decl name="smoke_prop_frame" type-id="db20b248" id="115d964d" />
    <typedef-decl name="smoke_prop_pose" type-id="5583e302" id="b27ae62d" />
    <typedef-decl name="smoke_shape" type-id="0a8b228c" id="4c5e148b" />
    <typedef-decl name="smoke_shape_kind" type-id="3ff5601b" id="e93051de" />
    <typedef-decl name="smoke_solver" type-id="b2991ff4" id="531f92a9" />
    <pointer-type-def type-id="5946cd0f" size-in-bits="64" id="f75168e4" />
    <pointer-type-def type-id="a297185b" size-in-bits="64" id="10bbe8ef" />
    <qualified-type-def type-id="35295de8" const="yes" id="924aa4f8" />
    <pointer-type-def type-id="924aa4f8" size-in-bits="64" id="1d817696" />
    <qualified-type-def type-id="32de93ff" const="yes" id="b3b73c2f" />
    <pointer-type-def type-id="b3b73c2f" size-in-bits="64" id="ee737bdf" />
    <qualified-type-def type-id="061bfade" const="yes" id="6dc523ae" />
    <pointer-type-def type-id="6dc523ae" size-in-bits="64" id="5156e8cc" />
    <qualified-type-def type-id="115d964d" const="yes" id="d93a577d" />
    <pointer-type-def type-id="d93a577d" size-in-bits="64" id="4dd77df5" />
    <qualified-type-def type-id="4c5e148b" const="yes" id="6503163b" />
    <pointer-type-def type-id="6503163b" size-in-bits="64" id="14dbbcc3" />
    <qualified-type-def type-id="531f92a9" const="yes" id="6e42d2d9" />
    <pointer-type-def type-id="6e42d2d9" size-in-bits="64" id="86321489" />
    <qualified-type-def type-id="8f92235e" const="yes" id="b9930aae" />
    <pointer-type-def type-id="b9930aae" size-in-bits="64" id="a6798dcc" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="0abb61ae" size-in-bits="64" id="def074e9" />
    <pointer-type-def type-id="352edd1f" size-in-bits="64" id="3c3a06f3" />
    <pointer-type-def type-id="07c34b1d" size-in-bits="64" id="5947b849" />
    <pointer-type-def type-id="765b3675" size-in-bits="64" id="2c5625b9" />
    <pointer-type-def type-id="c5c76c9c" size-in-bits="64" id="b7f9d8e6" />
    <pointer-type-def type-id="1947b96c" size-in-bits="64" id="1827ccd6" />
    <pointer-type-def type-id="4b3b1838" size-in-bits="64" id="5fecd23a" />
    <class-decl name="smoke_scene" is-struct="yes" visibility="default" is-declaration-only="yes" id="39d9dac2" />
    <class-decl name="smoke_solver" is-struct="yes" visibility="default" is-declaration-only="yes" id="b2991ff4" />
    <function-decl name="airbend_prop_driver" mangled-name="airbend_prop_driver" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_prop_driver@@AIRBEND_1.1">
      <return type-id="5156e8cc" />
    </function-decl>
    <function-decl name="airbend_scene_accept_props" mangled-name="airbend_scene_accept_props" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_scene_accept_props@@AIRBEND_1.1">
      <parameter type-id="def074e9" name="scene" />
      <return type-id="48b5725f" />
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
  <abi-instr address-size="64" path="shot.c" language="LANG_C11">
    <class-decl name="airbend_shot_options" size-in-bits="512" is-struct="yes" visibility="default" id="983838e4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="model" type-id="63a044fd" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="read" type-id="7426aeea" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="spotting" type-id="dd2f3355" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="timeline" type-id="81e21a5d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="follows" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="follow_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="find" type-id="0813e72f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_find" type-id="3ff5601b" id="0813e72f" />
    <typedef-decl name="airbend_shot_options" type-id="983838e4" id="e064c961" />
    <typedef-decl name="smoke_batch" type-id="5df93295" id="bb35f05a" />
    <typedef-decl name="smoke_timeline" type-id="109d8c58" id="c995ce75" />
    <pointer-type-def type-id="e064c961" size-in-bits="64" id="0cacbd22" />
    <qualified-type-def type-id="e064c961" const="yes" id="ceae36b1" />
    <pointer-type-def type-id="ceae36b1" size-in-bits="64" id="f73ff601" />
    <qualified-type-def type-id="c995ce75" const="yes" id="0492aa65" />
    <pointer-type-def type-id="0492aa65" size-in-bits="64" id="81e21a5d" />
    <pointer-type-def type-id="bb35f05a" size-in-bits="64" id="9dc1aea5" />
    <pointer-type-def type-id="c995ce75" size-in-bits="64" id="31f4a99e" />
    <pointer-type-def type-id="31f4a99e" size-in-bits="64" id="5827265c" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e21" />
    <class-decl name="mocap_clip" is-struct="yes" visibility="default" is-declaration-only="yes" id="3b379b58" />
    <class-decl name="smoke_batch" is-struct="yes" visibility="default" is-declaration-only="yes" id="5df93295" />
    <class-decl name="smoke_scene" is-struct="yes" visibility="default" is-declaration-only="yes" id="39d9dac3" />
    <class-decl name="smoke_timeline" is-struct="yes" visibility="default" is-declaration-only="yes" id="109d8c58" />
    <function-decl name="airbend_shot_options_init" mangled-name="airbend_shot_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_shot_options_init@@AIRBEND_1.1">
      <parameter type-id="0cacbd22" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_shot_read" mangled-name="airbend_shot_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_shot_read@@AIRBEND_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="f73ff601" name="options" />
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_shot_from_clip" mangled-name="airbend_shot_from_clip" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_shot_from_clip@@AIRBEND_1.1">
      <parameter type-id="7a6e895f" name="clip" />
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="f73ff601" name="options" />
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="5827265c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_batch_read_takes" mangled-name="airbend_batch_read_takes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_batch_read_takes@@AIRBEND_1.1">
      <parameter type-id="9dc1aea5" name="batch" />
      <parameter type-id="2bcc6d7c" name="scene" />
      <parameter type-id="13956559" name="paths" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="f73ff601" name="options" />
      <parameter type-id="78c01427" name="skipped" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="take.c" language="LANG_C11">
    <class-decl name="smoke_scene" is-struct="yes" visibility="default" is-declaration-only="yes" id="39d9dac4" />
    <function-decl name="airbend_scene_accept_motion" mangled-name="airbend_scene_accept_motion" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_scene_accept_motion@@AIRBEND_1.1">
      <parameter type-id="def074e9" name="scene" />
      <parameter type-id="7426aeea" name="read" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="alike.c" language="LANG_C11">
    <typedef-decl name="airbend_alike_fn" type-id="de198d4a" id="ce715481" />
    <pointer-type-def type-id="ce715481" size-in-bits="64" id="88a54b0e" />
    <class-decl name="gesture_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="e5b9bb00" />
    <function-decl name="airbend_find_alike" mangled-name="airbend_find_alike" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_find_alike@@AIRBEND_1.1">
      <parameter type-id="156a80b6" name="examples" />
      <parameter type-id="803d389d" name="threads" />
      <parameter type-id="88a54b0e" name="report" />
      <parameter type-id="eaa32e2f" name="user" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="de198d4a">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="80f4b756" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
  <abi-instr address-size="64" path="builtin_model.c" language="LANG_C11">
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
    <typedef-decl name="gesture_method" type-id="3ff5601b" id="1182da59" />
    <typedef-decl name="gesture_recurrence" type-id="3ff5601b" id="f7519016" />
    <typedef-decl name="gesture_templates" type-id="3ff5601b" id="9eb199f3" />
    <typedef-decl name="gesture_train_options" type-id="aad22b10" id="23e4bf6b" />
    <qualified-type-def type-id="23e4bf6b" const="yes" id="daa7ed3b" />
    <pointer-type-def type-id="daa7ed3b" size-in-bits="64" id="475a31c3" />
    <pointer-type-def type-id="a2288835" size-in-bits="64" id="42d32124" />
    <pointer-type-def type-id="42d32124" size-in-bits="64" id="405d090a" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e22" />
    <function-decl name="airbend_builtin_model_create" mangled-name="airbend_builtin_model_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_builtin_model_create@@AIRBEND_1.1">
      <parameter type-id="475a31c3" name="options" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="teacher.c" language="LANG_C11">
    <class-decl name="airbend_prompt" size-in-bits="256" is-struct="yes" visibility="default" id="7fea1f7f">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="kind" type-id="e998dbe5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="repeat" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="gesture" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_teacher_info" size-in-bits="384" is-struct="yes" visibility="default" id="814027e2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="answered" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="wanted" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="take_path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="manifest_path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="model_path" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="airbend_teacher_options" size-in-bits="704" is-struct="yes" visibility="default" id="9d1c7f34">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="wait" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="longest" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="gestures" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="gesture_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="repeats" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="replace_model" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="subject" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="cutting" type-id="0afa6d52" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="on_prompt" type-id="c527b6d2" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="base" type-id="63a044fd" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="airbend_prompt" type-id="7fea1f7f" id="75bca6aa" />
    <typedef-decl name="airbend_prompt_fn" type-id="7d1b2fcf" id="336006df" />
    <typedef-decl name="airbend_prompt_kind" type-id="3ff5601b" id="e998dbe5" />
    <typedef-decl name="airbend_teacher" type-id="e7c65021" id="d9b0594a" />
    <typedef-decl name="airbend_teacher_info" type-id="814027e2" id="b6964dfb" />
    <typedef-decl name="airbend_teacher_options" type-id="9d1c7f34" id="cc1718eb" />
    <pointer-type-def type-id="336006df" size-in-bits="64" id="c527b6d2" />
    <pointer-type-def type-id="d9b0594a" size-in-bits="64" id="6d5dd919" />
    <pointer-type-def type-id="6d5dd919" size-in-bits="64" id="5dbceb49" />
    <pointer-type-def type-id="b6964dfb" size-in-bits="64" id="0e432550" />
    <pointer-type-def type-id="cc1718eb" size-in-bits="64" id="2a9d9b32" />
    <qualified-type-def type-id="75bca6aa" const="yes" id="dc46a7fa" />
    <pointer-type-def type-id="dc46a7fa" size-in-bits="64" id="933a2c70" />
    <qualified-type-def type-id="d9b0594a" const="yes" id="046942fa" />
    <pointer-type-def type-id="046942fa" size-in-bits="64" id="c1b42d70" />
    <qualified-type-def type-id="cc1718eb" const="yes" id="fa33c05b" />
    <pointer-type-def type-id="fa33c05b" size-in-bits="64" id="5077f1e3" />
    <class-decl name="gesture_model" is-struct="yes" visibility="default" is-declaration-only="yes" id="05e23e23" />
    <class-decl name="gesture_set" is-struct="yes" visibility="default" is-declaration-only="yes" id="e5b9bb01" />
    <class-decl name="airbend_teacher" is-struct="yes" visibility="default" is-declaration-only="yes" id="e7c65021" />
    <function-decl name="airbend_teacher_options_init" mangled-name="airbend_teacher_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_options_init@@AIRBEND_1.1">
      <parameter type-id="2a9d9b32" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_teacher_create" mangled-name="airbend_teacher_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_create@@AIRBEND_1.1">
      <parameter type-id="80f4b756" name="folder" />
      <parameter type-id="5077f1e3" name="options" />
      <parameter type-id="5dbceb49" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_teacher_free" mangled-name="airbend_teacher_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_free@@AIRBEND_1.1">
      <parameter type-id="6d5dd919" name="teacher" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_teacher_push" mangled-name="airbend_teacher_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_push@@AIRBEND_1.1">
      <parameter type-id="6d5dd919" name="teacher" />
      <parameter type-id="d99b5d98" name="frame" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_teacher_finish" mangled-name="airbend_teacher_finish" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_finish@@AIRBEND_1.1">
      <parameter type-id="6d5dd919" name="teacher" />
      <parameter type-id="c894953d" name="frames_ran_out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="airbend_teacher_get_info" mangled-name="airbend_teacher_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_get_info@@AIRBEND_1.1">
      <parameter type-id="c1b42d70" name="teacher" />
      <parameter type-id="0e432550" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="airbend_teacher_train" mangled-name="airbend_teacher_train" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="airbend_teacher_train@@AIRBEND_1.1">
      <parameter type-id="c1b42d70" name="teacher" />
      <parameter type-id="156a80b6" name="examples" />
      <parameter type-id="475a31c3" name="options" />
      <parameter type-id="405d090a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-type size-in-bits="64" id="7d1b2fcf">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="933a2c70" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
</abi-corpus>