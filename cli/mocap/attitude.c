#include "cli/mocap/commands.h"
#include "cli/support/file.h"
#include "cli/support/motion.h"
#include "cli/support/source.h"

#include <mocap/attitude.h>

static bool attitude(cli_call *call) {
    cli_motion motion;
    bool ignores_mag = false, ignores_accel = false;
    const char *output = "-";
    mocap_attitude_options filtering;
    mocap_attitude_options_init(&filtering, sizeof filtering);
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &output, "OUT.csv", "Where to write (standard output)"},
        {"--no-mag", CLI_FLAG, &ignores_mag, NULL,
         "Ignore the magnetometer; the heading starts at 0"},
        {"--no-accel", CLI_FLAG, &ignores_accel, NULL, "Only integrate the gyroscope"},
        {"--latency", CLI_NUMBER, &filtering.latency, "S",
         "The sensor's own delay (a sample, at most 0.004)", 0, 0.1},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 1, 1);
    const char *path = call->arguments.items[0];
    bool is_live = cli_is_performance(path);
    cli_writes(output, is_live ? CLI_RECORDING : CLI_DERIVED);

    mocap_sensors ignored =
        (ignores_mag ? MOCAP_SENSOR_MAG : 0) | (ignores_accel ? MOCAP_SENSOR_ACCEL : 0);
    mocap_stream *from;
    mocap_attitude *filter = NULL;
    mocap_recorder *to = NULL;
    airbend_error error;
    airbend_status status =
        mocap_stream_open(path, cli_motion_options(&motion, call), &from, &error);
    if (status == AIRBEND_OK)
        status = mocap_attitude_create(&filtering, &filter, &error);
    if (status == AIRBEND_OK)
        status =
            (is_live ? mocap_recorder_create_live : mocap_recorder_create)(output, &to, &error);
    cli_catch_interrupts_as_filter(output);
    if (status == AIRBEND_OK)
        status = mocap_attitude_record(filter, from, ignored, to, cli_should_stop, NULL, &error);
    mocap_recorder_free(to);
    mocap_attitude_free(filter);
    mocap_stream_free(from);
    return ran_through(call, status, &error);
}

const cli_command attitude_command = {
    .name = "attitude",
    .arguments = "IMU.csv [-o OUT.csv] [options]",
    .summary = "Find an inertial sensor's attitude, row by row.",
    .details =
        "Writes time,qx,qy,qz,qw: the rotation from the sensor to east, north and up. It also\n"
        "works on a live pipe. Sensors that contradict each other are reported.\n",
    .examples = "mocap attitude imu.csv -o attitude.csv\n"
                "mocap attitude phone-export/ --no-mag -o attitude.csv\n",
    .run = attitude,
};
