#include "libmodal/sound/transfer.h"

#include "common/os/floats.h"
#include "libmodal/sampling/signed_lattice.h"
#include "libmodal/sampling/triangle_tree.h"

phasor radiation_transfer(const radiation *self, const sound_kernels *kernels, size_t mode,
                          double frequency, vec3 listener) {
    const radiation_band *band = self->bands;
    for (; mode >= band->mode_count; band++)
        mode -= band->mode_count;
    phasor found = kernels->pressure(band, band_sources(band, mode),
                                     vec3_sub(listener, self->origin), wavenumber_of(frequency));
    if (!isfinite(found.real) || !isfinite(found.imaginary))
        return (phasor){0};
    return (phasor){AIR_DENSITY * found.real, AIR_DENSITY * found.imaginary};
}

float model_radius(const modal_model *model) {
    float radius = 0;
    for (size_t i = 0; i < 3 * model->surface.triangle_count; i++) {
        vec3 vertex = model->surface.vertices[model->surface.corners[i]];
        radius = fmaxf(radius, vec3_distance(vertex, model_centre(model)));
    }
    return radius;
}

/* The surface radiates like a piston, but as poorly as a dipole while the air can flow round it. */
void guess_transfers(const modal_model *model, double *transfers) {
    const shape_set *modes = &model->modes;
    triangle_soup mesh = exposed_soup(&model->surface);
    memset(transfers, 0, modes->count * sizeof *transfers);
    double area = 0;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        vec3 outward = area_vector(soup_corner(mesh, triangle, 0), soup_corner(mesh, triangle, 1),
                                   soup_corner(mesh, triangle, 2));
        double size = vec3_length(outward);
        area += size;
        for (size_t corner = 0; size > 0 && corner < 3; corner++)
            for (size_t mode = 0; mode < modes->count; mode++) {
                double swept =
                    vec3_dot(shape_at(modes, mesh.corners[3 * triangle + corner], mode), outward);
                transfers[mode] += swept * swept / (3 * size);
            }
    }
    double radius = sqrt(area / (4 * PI));
    for (size_t mode = 0; mode < modes->count; mode++) {
        double wavenumber = wavenumber_of(model->frequencies[mode]),
               size = pow(wavenumber * radius, 4);
        transfers[mode] =
            AIR_DENSITY / wavenumber * sqrt(transfers[mode] / (4 * PI) * size / (4 + size));
    }
}

double guessed_distance(const modal_model *model, vec3 listener) {
    return fmax(vec3_distance(listener, model_centre(model)), cbrt(model->volume));
}

void modal_model_get_pressures(const modal_model *model, airbend_vec3 listener, double *pressures) {
    USE_DEFAULT_FLOATS;
    const sound_kernels *kernels = CPU_SELECT(cpu_best_path(), sound_kernels);
    if (!model_has_sound(model))
        guess_transfers(model, pressures);
    for (size_t mode = 0; mode < model->modes.count; mode++) {
        double frequency = model->frequencies[mode];
        phasor transfer =
            model_has_sound(model)
                ? radiation_transfer(&model->radiation, kernels, mode, frequency, listener)
                : (phasor){pressures[mode] / guessed_distance(model, listener), 0};
        pressures[mode] = transfer_amplitude(transfer, frequency);
    }
}
