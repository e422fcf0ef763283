#include "libmodal/model/material.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"

#include <stdio.h>

/* docs/modal.md gives the sources. */
static const struct {
    const char *name;
    modal_material is;
} materials[] = {
    {"steel", {200e9, 0.29, 7850, 5, 3e-8}},    {"aluminium", {70e9, 0.35, 2700, 5, 3e-8}},
    {"bronze", {117e9, 0.33, 8760, 5, 3e-8}},   {"glass", {62e9, 0.20, 2600, 1, 1e-7}},
    {"ceramic", {72e9, 0.19, 2700, 6, 1e-7}},   {"wood", {11e9, 0.25, 750, 60, 2e-6}},
    {"plastic", {1.4e9, 0.35, 1070, 30, 1e-6}}, {"rubber", {0.01e9, 0.47, 1100, 5, 2e-4}},
};

const char *modal_material_name(size_t index) {
    return index < COUNT_OF(materials) ? materials[index].name : NULL;
}

airbend_status modal_material_find(const char *name, modal_material *material,
                                   airbend_error *error) {
    const char *wanted = text_equal(name, "aluminum") ? "aluminium" : name;
    char names[128];
    int length = 0;
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        if (text_equal(wanted, materials[i].name)) {
            *material = materials[i].is;
            return AIRBEND_OK;
        }
        length += snprintf(names + length, sizeof names - (size_t)length, "%s%s", i ? ", " : "",
                           materials[i].name);
    }
    return fail(error, AIRBEND_EINVAL, "there is no material called '%s'; there are %s", name,
                names);
}

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

airbend_status material_check(const modal_material *material, airbend_error *error) {
    if (!is_within(material->young, 1e3, 2e12))
        return fail(
            error, AIRBEND_EINVAL,
            "Young's modulus is %g, but must be from 1e3 to 2e12 pascals; steel's 200 GPa is 200e9",
            material->young);
    if (!is_within(material->poisson, -0.9, 0.499))
        return fail(
            error, AIRBEND_EINVAL,
            "Poisson's ratio is %g, but must be from -0.9 to 0.499; most solids have about 0.3",
            material->poisson);
    if (!is_within(material->density, 1, 30000))
        return fail(
            error, AIRBEND_EINVAL,
            "the density is %g, but must be from 1 to 30000 kg per cubic metre; steel has 7850",
            material->density);
    /* Sound is fastest in diamond, at 18 km/s. */
    if (material->young > 25e3 * 25e3 * material->density)
        return fail(error, AIRBEND_EINVAL,
                    "no solid is as stiff as %g pascals with a density of %g; the density is in kg "
                    "per cubic metre, of which steel has 7850",
                    material->young, material->density);
    if (!is_within(material->alpha, 0, 1e4) || !is_within(material->beta, 0, 1))
        return fail(error, AIRBEND_EINVAL,
                    "the damping is %g and %g, but alpha must be from 0 to 10000 per second, and "
                    "beta from 0 to 1 second",
                    material->alpha, material->beta);
    return AIRBEND_OK;
}
