<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libmodal.so.1">
  <elf-function-symbols>
    <elf-symbol name="modal_build_options_init" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_create" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_get_points" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_hold" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_options_init" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_push" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_contact_reset" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_field_create" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_field_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_material_find" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_material_name" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_mesh_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_mesh_radiate" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_mesh_read" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_add_sound" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_build" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_deform" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_draw" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_get_info" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_get_mode" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_get_pressures" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_load" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_load_memory" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_nearest_vertex" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_save" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_save_memory" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_strike" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_model_write_glb" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_radiation_options_init" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_solid_distance" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_create" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_get_state" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_render" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_set_listener" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_set_state" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_sound_strike" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_add_force" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_add_forces" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_coordinates" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_create" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_get_vertex" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_set_gravity" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_set_state" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_settle" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_step" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_stepper_velocities" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_strike_options_init" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_tree_collide" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_tree_create" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_tree_deform" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_tree_free" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_tree_nearest" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_version" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="modal_wav_write" version="MODAL_1.1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="stepper.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="12288" id="03a4ed2c">
      <subrange length="1536" type-id="f0981eeb" id="3ec7c3c4" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="4096" id="9b924fd5">
      <subrange length="512" type-id="f0981eeb" id="c11630dd" />
    </array-type-def>
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <array-type-def dimensions="1" type-id="a0eb0f08" size-in-bits="192" id="ea00fd49">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="a0eb0f08" size-in-bits="576" id="e5e8f217">
      <subrange length="9" type-id="f0981eeb" id="12e4273c" />
    </array-type-def>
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
    <class-decl name="elastic_forces" is-struct="yes" visibility="default" id="eade8bad" is-declaration-only="yes">
      </class-decl>
    <class-decl name="modal_material" size-in-bits="320" is-struct="yes" visibility="default" id="47531d42">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="young" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="poisson" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="density" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="alpha" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="beta" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_model" is-struct="yes" visibility="default" id="b75cc998" is-declaration-only="yes">
      </class-decl>
    <class-decl name="model_surface" is-struct="yes" visibility="default" id="eb569d92" is-declaration-only="yes">
      </class-decl>
    <class-decl name="shape_set" is-struct="yes" visibility="default" id="3e0a85c1" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="airbend_error" type-id="6ef04555" id="b3b27daa" />
    <typedef-decl name="airbend_status" type-id="3ff5601b" id="53f1d006" />
    <typedef-decl name="airbend_vec3" type-id="36da91fe" id="5946cd0f" />
    <typedef-decl name="elastic_forces" type-id="eade8bad" id="07c75590" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <typedef-decl name="matrix" type-id="0b0f5cc4" id="088f4e75" />
    <typedef-decl name="modal_material" type-id="47531d42" id="584b80db" />
    <typedef-decl name="modal_model" type-id="b75cc998" id="e799cd13" />
    <typedef-decl name="modal_stepper" type-id="43092368" id="4556f07b" />
    <typedef-decl name="model_surface" type-id="eb569d92" id="4ffb5ba1" />
    <typedef-decl name="radiation" type-id="87701520" id="6f436513" />
    <typedef-decl name="shape_set" type-id="3e0a85c1" id="730b3b7a" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="vec3" type-id="5946cd0f" id="325d25bf" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <pointer-type-def type-id="b3b27daa" size-in-bits="64" id="63c31b55" />
    <pointer-type-def type-id="5946cd0f" size-in-bits="64" id="f75168e4" />
    <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
    <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
    <qualified-type-def type-id="e799cd13" const="yes" id="3c2bb563" />
    <pointer-type-def type-id="3c2bb563" size-in-bits="64" id="01ce61eb" />
    <qualified-type-def type-id="4556f07b" const="yes" id="e81042eb" />
    <pointer-type-def type-id="e81042eb" size-in-bits="64" id="129915d3" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="4556f07b" size-in-bits="64" id="d7cf9e0e" />
    <pointer-type-def type-id="d7cf9e0e" size-in-bits="64" id="dfd5f2ac" />
    <pointer-type-def type-id="8f92235e" size-in-bits="64" id="90421557" />
    <pointer-type-def type-id="325d25bf" size-in-bits="64" id="9102fad8" />
    <type-decl name="void" id="48b5725f" />
    <class-decl name="matrix" is-struct="yes" visibility="default" is-declaration-only="yes" id="0b0f5cc4" />
    <class-decl name="radiation" is-struct="yes" visibility="default" is-declaration-only="yes" id="87701520" />
    <class-decl name="modal_stepper" is-struct="yes" visibility="default" is-declaration-only="yes" id="43092368" />
    <function-decl name="modal_stepper_create" mangled-name="modal_stepper_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_create@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="dfd5f2ac" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_stepper_free" mangled-name="modal_stepper_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_free@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_stepper_set_gravity" mangled-name="modal_stepper_set_gravity" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_set_gravity@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="5946cd0f" name="gravity" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_stepper_add_force" mangled-name="modal_stepper_add_force" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_add_force@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="b59d7dce" name="vertex" />
      <parameter type-id="5946cd0f" name="force" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_stepper_add_forces" mangled-name="modal_stepper_add_forces" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_add_forces@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="a6370261" name="forces" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_stepper_step" mangled-name="modal_stepper_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_step@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="a0eb0f08" name="seconds" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_stepper_settle" mangled-name="modal_stepper_settle" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_settle@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_stepper_coordinates" mangled-name="modal_stepper_coordinates" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_coordinates@@MODAL_1.1">
      <parameter type-id="129915d3" name="stepper" />
      <return type-id="a6370261" />
    </function-decl>
    <function-decl name="modal_stepper_velocities" mangled-name="modal_stepper_velocities" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_velocities@@MODAL_1.1">
      <parameter type-id="129915d3" name="stepper" />
      <return type-id="a6370261" />
    </function-decl>
    <function-decl name="modal_stepper_set_state" mangled-name="modal_stepper_set_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_set_state@@MODAL_1.1">
      <parameter type-id="d7cf9e0e" name="stepper" />
      <parameter type-id="a6370261" name="coordinates" />
      <parameter type-id="a6370261" name="velocities" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_stepper_get_vertex" mangled-name="modal_stepper_get_vertex" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_stepper_get_vertex@@MODAL_1.1">
      <parameter type-id="129915d3" name="stepper" />
      <parameter type-id="b59d7dce" name="vertex" />
      <parameter type-id="f75168e4" name="position" />
      <parameter type-id="f75168e4" name="velocity" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="build.c" language="LANG_C11">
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
    <class-decl name="modal_box" size-in-bits="192" is-struct="yes" visibility="default" id="08ac5dec">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="low" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="high" type-id="5946cd0f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_build_options" size-in-bits="1280" is-struct="yes" visibility="default" id="64162e04">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="material" type-id="584b80db" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="metres_per_unit" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="thickness" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="accuracy" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="clamps" type-id="0ce453eb" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="clamp_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="mode_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="basis_size" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="threads" type-id="7f35b615" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="progress" type-id="df6e0dc7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="drop_loose" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1248">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_mesh" size-in-bits="256" is-struct="yes" visibility="default" id="6702819e">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="vertices" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="vertex_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="triangles" type-id="a6798dcc" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="triangle_count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="airbend_parallel_for_fn" type-id="0dcc6de4" id="c3db7468" />
    <typedef-decl name="airbend_progress_fn" type-id="7ee67639" id="e4fc8ddc" />
    <typedef-decl name="airbend_task_fn" type-id="609191f2" id="f1dd7a66" />
    <typedef-decl name="airbend_threads" type-id="fb558fb2" id="7f35b615" />
    <typedef-decl name="airbend_warning_fn" type-id="fda39aa9" id="5bdd0bfd" />
    <typedef-decl name="modal_box" type-id="08ac5dec" id="43429cf3" />
    <typedef-decl name="modal_build_options" type-id="64162e04" id="0a15d4a7" />
    <typedef-decl name="modal_mesh" type-id="6702819e" id="b43bd04f" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <pointer-type-def type-id="c3db7468" size-in-bits="64" id="16cb9d5b" />
    <pointer-type-def type-id="e4fc8ddc" size-in-bits="64" id="df6e0dc7" />
    <pointer-type-def type-id="f1dd7a66" size-in-bits="64" id="7d19c26d" />
    <pointer-type-def type-id="5bdd0bfd" size-in-bits="64" id="6d9ce03e" />
    <qualified-type-def type-id="5946cd0f" const="yes" id="7e62d6df" />
    <pointer-type-def type-id="7e62d6df" size-in-bits="64" id="ea9863af" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <qualified-type-def type-id="43429cf3" const="yes" id="3ebd3b63" />
    <pointer-type-def type-id="3ebd3b63" size-in-bits="64" id="0ce453eb" />
    <qualified-type-def type-id="0a15d4a7" const="yes" id="cea2c317" />
    <pointer-type-def type-id="cea2c317" size-in-bits="64" id="87395907" />
    <qualified-type-def type-id="b43bd04f" const="yes" id="cb5869df" />
    <pointer-type-def type-id="cb5869df" size-in-bits="64" id="112eccaf" />
    <qualified-type-def type-id="8f92235e" const="yes" id="b9930aae" />
    <pointer-type-def type-id="b9930aae" size-in-bits="64" id="a6798dcc" />
    <pointer-type-def type-id="0a15d4a7" size-in-bits="64" id="9f6f2b62" />
    <pointer-type-def type-id="e799cd13" size-in-bits="64" id="a16dae8e" />
    <pointer-type-def type-id="a16dae8e" size-in-bits="64" id="c3a9ec2c" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <function-decl name="modal_build_options_init" mangled-name="modal_build_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_build_options_init@@MODAL_1.1">
      <parameter type-id="9f6f2b62" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_build" mangled-name="modal_model_build" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_build@@MODAL_1.1">
      <parameter type-id="112eccaf" name="mesh" />
      <parameter type-id="87395907" name="options" />
      <parameter type-id="c3a9ec2c" name="out" />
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
  <abi-instr address-size="64" path="contact.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="128" id="87305fb5">
      <subrange length="4" id="16fe7105" />
    </array-type-def>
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
    <class-decl name="coordinate_watch" is-struct="yes" visibility="default" id="1c20a257" is-declaration-only="yes">
      </class-decl>
    <class-decl name="held_tool" is-struct="yes" visibility="default" id="903d0cd5" is-declaration-only="yes">
      </class-decl>
    <class-decl name="modal_contact" is-struct="yes" visibility="default" id="9dfe54bd" is-declaration-only="yes">
      </class-decl>
    <class-decl name="modal_contact_options" size-in-bits="640" is-struct="yes" visibility="default" id="4ec646a8">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="tick" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="point_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="budget" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="stiffness" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="hold_stiffness" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="hold_turn_stiffness" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="hold_damping" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="max_force" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="max_torque" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_solid" size-in-bits="448" is-struct="yes" visibility="default" id="b7525a36">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="field" type-id="c9fdee48" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="orientation" type-id="8e8ac543" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="span" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="radius" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_touch" size-in-bits="1152" is-struct="yes" visibility="default" id="5bdc4872">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="forces" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="mode_forces" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="force" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="torque" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="point" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="normal" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="depth" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="solid" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="contact_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="node_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="degraded" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="hand_force" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="hand_torque" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="928">
        <var-decl name="tool_position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="tool_orientation" type-id="8e8ac543" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="shell_hit" is-struct="yes" visibility="default" id="2bb7f213" is-declaration-only="yes">
      </class-decl>
    <class-decl name="shell_search" is-struct="yes" visibility="default" id="be71cdca" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="airbend_quat" type-id="f4095b9a" id="8e8ac543" />
    <typedef-decl name="coordinate_watch" type-id="1c20a257" id="c0767ede" />
    <typedef-decl name="held_tool" type-id="903d0cd5" id="60695bbe" />
    <typedef-decl name="modal_contact" type-id="9dfe54bd" id="ea27e6a6" />
    <typedef-decl name="modal_contact_options" type-id="4ec646a8" id="5d7a975f" />
    <typedef-decl name="modal_field" type-id="4f7ac025" id="75581fe2" />
    <typedef-decl name="modal_solid" type-id="b7525a36" id="2ae31b69" />
    <typedef-decl name="modal_touch" type-id="5bdc4872" id="2d651e99" />
    <typedef-decl name="placed_solid" type-id="a4cd827c" id="d1df6715" />
    <typedef-decl name="point_shell" type-id="a48bfd64" id="79465a5b" />
    <typedef-decl name="quat" type-id="8e8ac543" id="029c1d53" />
    <typedef-decl name="ranked" type-id="5cdbd30e" id="f9d83b53" />
    <typedef-decl name="shell_hit" type-id="2bb7f213" id="89a83e84" />
    <typedef-decl name="shell_search" type-id="be71cdca" id="90a14a8b" />
    <typedef-decl name="vf" type-id="87305fb5" id="31b2fff8" />
    <qualified-type-def type-id="5d7a975f" const="yes" id="7d0174af" />
    <pointer-type-def type-id="7d0174af" size-in-bits="64" id="4e4a6d5f" />
    <qualified-type-def type-id="75581fe2" const="yes" id="dbea65b2" />
    <pointer-type-def type-id="dbea65b2" size-in-bits="64" id="c9fdee48" />
    <qualified-type-def type-id="2ae31b69" const="yes" id="206019d9" />
    <pointer-type-def type-id="206019d9" size-in-bits="64" id="ea48d989" />
    <qualified-type-def type-id="2d651e99" const="yes" id="ac78fca9" />
    <pointer-type-def type-id="ac78fca9" size-in-bits="64" id="05758239" />
    <pointer-type-def type-id="c0767ede" size-in-bits="64" id="222a5ddf" />
    <pointer-type-def type-id="ea27e6a6" size-in-bits="64" id="a765021d" />
    <pointer-type-def type-id="a765021d" size-in-bits="64" id="bb027c95" />
    <pointer-type-def type-id="5d7a975f" size-in-bits="64" id="14c87a1e" />
    <pointer-type-def type-id="d1df6715" size-in-bits="64" id="ad5d8e8a" />
    <pointer-type-def type-id="f9d83b53" size-in-bits="64" id="99938964" />
    <pointer-type-def type-id="89a83e84" size-in-bits="64" id="072cbfa3" />
    <pointer-type-def type-id="31b2fff8" size-in-bits="64" id="dc37b1f5" />
    <class-decl name="modal_field" is-struct="yes" visibility="default" is-declaration-only="yes" id="4f7ac025" />
    <class-decl name="placed_solid" is-struct="yes" visibility="default" is-declaration-only="yes" id="a4cd827c" />
    <class-decl name="point_shell" is-struct="yes" visibility="default" is-declaration-only="yes" id="a48bfd64" />
    <class-decl name="ranked" is-struct="yes" visibility="default" is-declaration-only="yes" id="5cdbd30e" />
    <function-decl name="modal_contact_options_init" mangled-name="modal_contact_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_options_init@@MODAL_1.1">
      <parameter type-id="14c87a1e" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_contact_create" mangled-name="modal_contact_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_create@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="4e4a6d5f" name="options" />
      <parameter type-id="bb027c95" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_contact_free" mangled-name="modal_contact_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_free@@MODAL_1.1">
      <parameter type-id="a765021d" name="contact" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_contact_get_points" mangled-name="modal_contact_get_points" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_get_points@@MODAL_1.1">
      <parameter type-id="a765021d" name="contact" />
      <parameter type-id="a6370261" name="coordinates" />
      <parameter type-id="f75168e4" name="points" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="modal_contact_reset" mangled-name="modal_contact_reset" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_reset@@MODAL_1.1">
      <parameter type-id="a765021d" name="contact" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_contact_push" mangled-name="modal_contact_push" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_push@@MODAL_1.1">
      <parameter type-id="a765021d" name="contact" />
      <parameter type-id="a6370261" name="coordinates" />
      <parameter type-id="ea48d989" name="solids" />
      <parameter type-id="b59d7dce" name="count" />
      <return type-id="05758239" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="coupling.c" language="LANG_C11">
    <function-decl name="modal_contact_hold" mangled-name="modal_contact_hold" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_contact_hold@@MODAL_1.1">
      <parameter type-id="a765021d" name="contact" />
      <parameter type-id="a6370261" name="coordinates" />
      <parameter type-id="ea48d989" name="hand" />
      <return type-id="05758239" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="field.c" language="LANG_C11">
    <pointer-type-def type-id="75581fe2" size-in-bits="64" id="fb24bdc5" />
    <pointer-type-def type-id="fb24bdc5" size-in-bits="64" id="49d6ff3d" />
    <function-decl name="modal_field_create" mangled-name="modal_field_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_field_create@@MODAL_1.1">
      <parameter type-id="112eccaf" name="mesh" />
      <parameter type-id="b59d7dce" name="resolution" />
      <parameter type-id="49d6ff3d" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_field_free" mangled-name="modal_field_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_field_free@@MODAL_1.1">
      <parameter type-id="fb24bdc5" name="field" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_solid_distance" mangled-name="modal_solid_distance" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_solid_distance@@MODAL_1.1">
      <parameter type-id="ea48d989" name="solid" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="a6c45d85" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="read.c" language="LANG_C11">
    <pointer-type-def type-id="b43bd04f" size-in-bits="64" id="2ae1c8f4" />
    <pointer-type-def type-id="2ae1c8f4" size-in-bits="64" id="5f6f357a" />
    <function-decl name="modal_mesh_read" mangled-name="modal_mesh_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_mesh_read@@MODAL_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="5f6f357a" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_mesh_free" mangled-name="modal_mesh_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_mesh_free@@MODAL_1.1">
      <parameter type-id="2ae1c8f4" name="mesh" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="file.c" language="LANG_C11">
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
    <function-decl name="modal_model_load" mangled-name="modal_model_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_load@@MODAL_1.1">
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="c3a9ec2c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_model_load_memory" mangled-name="modal_model_load_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_load_memory@@MODAL_1.1">
      <parameter type-id="eaa32e2f" name="data" />
      <parameter type-id="b59d7dce" name="size" />
      <parameter type-id="c3a9ec2c" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_model_save" mangled-name="modal_model_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_save@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_model_save_memory" mangled-name="modal_model_save_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_save_memory@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="63e171df" name="data" />
      <parameter type-id="78c01427" name="size" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="material.c" language="LANG_C11">
    <pointer-type-def type-id="584b80db" size-in-bits="64" id="86c330c0" />
    <function-decl name="modal_material_name" mangled-name="modal_material_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_material_name@@MODAL_1.1">
      <parameter type-id="b59d7dce" name="index" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="modal_material_find" mangled-name="modal_material_find" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_material_find@@MODAL_1.1">
      <parameter type-id="80f4b756" name="name" />
      <parameter type-id="86c330c0" name="material" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="model.c" language="LANG_C11">
    <class-decl name="modal_model_info" size-in-bits="2112" is-struct="yes" visibility="default" id="3692f585">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="material" type-id="584b80db" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="volume" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="mass" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="centre" type-id="ea00fd49" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="inertia" type-id="e5e8f217" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="frequency_error" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1344">
        <var-decl name="surface" type-id="b43bd04f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1600">
        <var-decl name="source_vertex_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1664">
        <var-decl name="normals" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1728">
        <var-decl name="mode_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1792">
        <var-decl name="frequencies" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1856">
        <var-decl name="damping" type-id="a6370261" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1920">
        <var-decl name="coordinate_count" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1984">
        <var-decl name="clamped" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2016">
        <var-decl name="nonlinear" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2048">
        <var-decl name="has_sound" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2080">
        <var-decl name="reserved" type-id="3ff5601b" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="modal_model_info" type-id="3692f585" id="665809f8" />
    <pointer-type-def type-id="665809f8" size-in-bits="64" id="92e87865" />
    <function-decl name="modal_model_get_info" mangled-name="modal_model_get_info" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_get_info@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="92e87865" name="info" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_get_mode" mangled-name="modal_model_get_mode" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_get_mode@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="b59d7dce" name="mode" />
      <parameter type-id="f75168e4" name="displacements" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_deform" mangled-name="modal_model_deform" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_deform@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="a6370261" name="coordinates" />
      <parameter type-id="f75168e4" name="positions" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_nearest_vertex" mangled-name="modal_model_nearest_vertex" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_nearest_vertex@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="modal_model_free" mangled-name="modal_model_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_free@@MODAL_1.1">
      <parameter type-id="a16dae8e" name="model" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="triangle_tree.c" language="LANG_C11">
    <array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="96" id="c723f882">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <class-decl name="modal_crossing" size-in-bits="160" is-struct="yes" visibility="default" id="74747c17">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="first" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="second" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="modal_surface_point" size-in-bits="352" is-struct="yes" visibility="default" id="6c6d7b73">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="position" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="normal" type-id="5946cd0f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="distance" type-id="a6c45d85" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="triangle" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="weights" type-id="c723f882" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="modal_crossing" type-id="74747c17" id="caf51c5a" />
    <typedef-decl name="modal_surface_point" type-id="6c6d7b73" id="b5bf6860" />
    <typedef-decl name="modal_tree" type-id="7b47f3d7" id="c1c1df4a" />
    <qualified-type-def type-id="c1c1df4a" const="yes" id="36d043fa" />
    <pointer-type-def type-id="36d043fa" size-in-bits="64" id="19dac070" />
    <pointer-type-def type-id="caf51c5a" size-in-bits="64" id="9f3016af" />
    <pointer-type-def type-id="c1c1df4a" size-in-bits="64" id="ab53643f" />
    <pointer-type-def type-id="ab53643f" size-in-bits="64" id="c9468d0f" />
    <class-decl name="modal_tree" is-struct="yes" visibility="default" is-declaration-only="yes" id="7b47f3d7" />
    <function-decl name="modal_tree_create" mangled-name="modal_tree_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_tree_create@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="c9468d0f" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_tree_free" mangled-name="modal_tree_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_tree_free@@MODAL_1.1">
      <parameter type-id="ab53643f" name="tree" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_tree_deform" mangled-name="modal_tree_deform" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_tree_deform@@MODAL_1.1">
      <parameter type-id="ab53643f" name="tree" />
      <parameter type-id="a6370261" name="coordinates" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_tree_nearest" mangled-name="modal_tree_nearest" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_tree_nearest@@MODAL_1.1">
      <parameter type-id="19dac070" name="tree" />
      <parameter type-id="5946cd0f" name="point" />
      <return type-id="b5bf6860" />
    </function-decl>
    <function-decl name="modal_tree_collide" mangled-name="modal_tree_collide" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_tree_collide@@MODAL_1.1">
      <parameter type-id="19dac070" name="first" />
      <parameter type-id="19dac070" name="second" />
      <parameter type-id="5946cd0f" name="position" />
      <parameter type-id="8e8ac543" name="orientation" />
      <parameter type-id="9f3016af" name="crossings" />
      <parameter type-id="b59d7dce" name="capacity" />
      <return type-id="b59d7dce" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="radiate.c" language="LANG_C11">
    <class-decl name="modal_radiation_options" size-in-bits="448" is-struct="yes" visibility="default" id="92935097">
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
    </class-decl>
    <typedef-decl name="modal_radiation_options" type-id="92935097" id="4f4aba68" />
    <qualified-type-def type-id="4f4aba68" const="yes" id="36f80578" />
    <pointer-type-def type-id="36f80578" size-in-bits="64" id="da706016" />
    <pointer-type-def type-id="4f4aba68" size-in-bits="64" id="216ed03f" />
    <function-decl name="modal_radiation_options_init" mangled-name="modal_radiation_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_radiation_options_init@@MODAL_1.1">
      <parameter type-id="216ed03f" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_add_sound" mangled-name="modal_model_add_sound" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_add_sound@@MODAL_1.1">
      <parameter type-id="a16dae8e" name="model" />
      <parameter type-id="da706016" name="options" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_mesh_radiate" mangled-name="modal_mesh_radiate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_mesh_radiate@@MODAL_1.1">
      <parameter type-id="112eccaf" name="mesh" />
      <parameter type-id="ea9863af" name="displacements" />
      <parameter type-id="a0eb0f08" name="frequency" />
      <parameter type-id="ea9863af" name="listeners" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="7408d286" name="pressures" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="strike.c" language="LANG_C11">
    <class-decl name="modal_strike_options" size-in-bits="512" is-struct="yes" visibility="default" id="e73c33a4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="struct_size" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="impulse" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="contact_time" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="sample_rate" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="listener" type-id="ea9863af" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="warn" type-id="6d9ce03e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="modal_strike_options" type-id="e73c33a4" id="0b4c9761" />
    <qualified-type-def type-id="0b4c9761" const="yes" id="bd0b08b1" />
    <pointer-type-def type-id="bd0b08b1" size-in-bits="64" id="335e8c01" />
    <pointer-type-def type-id="361f7a7d" size-in-bits="64" id="8a8d96f5" />
    <pointer-type-def type-id="0b4c9761" size-in-bits="64" id="fadcd492" />
    <function-decl name="modal_strike_options_init" mangled-name="modal_strike_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_strike_options_init@@MODAL_1.1">
      <parameter type-id="fadcd492" name="options" />
      <parameter type-id="b59d7dce" name="size" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_model_strike" mangled-name="modal_model_strike" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_strike@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="5946cd0f" name="at" />
      <parameter type-id="335e8c01" name="options" />
      <parameter type-id="8a8d96f5" name="samples" />
      <parameter type-id="78c01427" name="count" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="synthesis.c" language="LANG_C11">
    <typedef-decl name="modal_sound" type-id="0641186a" id="00a30e75" />
    <qualified-type-def type-id="00a30e75" const="yes" id="58a91185" />
    <pointer-type-def type-id="58a91185" size-in-bits="64" id="4126d67d" />
    <pointer-type-def type-id="00a30e75" size-in-bits="64" id="f5331608" />
    <pointer-type-def type-id="f5331608" size-in-bits="64" id="216bd786" />
    <class-decl name="modal_sound" is-struct="yes" visibility="default" is-declaration-only="yes" id="0641186a" />
    <function-decl name="modal_sound_create" mangled-name="modal_sound_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_create@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="a0eb0f08" name="sample_rate" />
      <parameter type-id="5946cd0f" name="listener" />
      <parameter type-id="216bd786" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
    <function-decl name="modal_sound_free" mangled-name="modal_sound_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_free@@MODAL_1.1">
      <parameter type-id="f5331608" name="sound" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_sound_set_listener" mangled-name="modal_sound_set_listener" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_set_listener@@MODAL_1.1">
      <parameter type-id="f5331608" name="sound" />
      <parameter type-id="5946cd0f" name="listener" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_sound_strike" mangled-name="modal_sound_strike" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_strike@@MODAL_1.1">
      <parameter type-id="f5331608" name="sound" />
      <parameter type-id="5946cd0f" name="at" />
      <parameter type-id="5946cd0f" name="impulse" />
      <parameter type-id="a0eb0f08" name="contact_time" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_sound_render" mangled-name="modal_sound_render" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_render@@MODAL_1.1">
      <parameter type-id="f5331608" name="sound" />
      <parameter type-id="a6370261" name="mode_forces" />
      <parameter type-id="361f7a7d" name="samples" />
      <parameter type-id="b59d7dce" name="count" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="modal_sound_get_state" mangled-name="modal_sound_get_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_get_state@@MODAL_1.1">
      <parameter type-id="4126d67d" name="sound" />
      <parameter type-id="7408d286" name="state" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="modal_sound_set_state" mangled-name="modal_sound_set_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_sound_set_state@@MODAL_1.1">
      <parameter type-id="f5331608" name="sound" />
      <parameter type-id="a6370261" name="state" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="transfer.c" language="LANG_C11">
    <function-decl name="modal_model_get_pressures" mangled-name="modal_model_get_pressures" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_get_pressures@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="5946cd0f" name="listener" />
      <parameter type-id="7408d286" name="pressures" />
      <return type-id="48b5725f" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="wav.c" language="LANG_C11">
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <function-decl name="modal_wav_write" mangled-name="modal_wav_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_wav_write@@MODAL_1.1">
      <parameter type-id="bc47ccdc" name="samples" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="a0eb0f08" name="sample_rate" />
      <parameter type-id="a0eb0f08" name="full_scale" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="version.c" language="LANG_C11">
    <function-decl name="modal_version" mangled-name="modal_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_version@@MODAL_1.1">
      <return type-id="8f92235e" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="draw.c" language="LANG_C11">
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
    <function-decl name="modal_model_draw" mangled-name="modal_model_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_draw@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="b59d7dce" name="count" />
      <parameter type-id="fc8ef1e5" name="out" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
  <abi-instr address-size="64" path="gltf.c" language="LANG_C11">
    <function-decl name="modal_model_write_glb" mangled-name="modal_model_write_glb" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="modal_model_write_glb@@MODAL_1.1">
      <parameter type-id="01ce61eb" name="model" />
      <parameter type-id="a6370261" name="frames" />
      <parameter type-id="b59d7dce" name="frame_count" />
      <parameter type-id="a0eb0f08" name="fps" />
      <parameter type-id="80f4b756" name="path" />
      <parameter type-id="63c31b55" name="error" />
      <return type-id="53f1d006" />
    </function-decl>
  </abi-instr>
</abi-corpus>