#include "libmodal/mesh/repair.h"

#include "libmodal/mesh/groups.h"
#include "libmodal/mesh/solid.h"
#include "libmodal/mesh/weld.h"

/* Shares of the mesh's diagonal. */
#define WIDEST_CRACK 5e-4
#define GUESSED_THICKNESS 5e-3
#define JUST_OUTSIDE 1e-4
/* Shares of a part's area that its holes may have, if it is to be a solid. */
#define HOLES_OF_A_SOLID 0.3
#define HOLES_GIVEN_THICKNESS 0.01

typedef struct shell {
    size_t first, count;
    double volume;
    enum { FACED_OUT, FACED_IN, FACED_BOTH } was;
    bool is_cavity;
} shell;

typedef struct repair {
    closed_mesh *out;
    triangle_list open; /* those that are in no shell yet */
    shell *shells;
    size_t shell_capacity;
    double diagonal, thickness;
    uint32_t *slots; /* per point of the mesh, for the part in hand */
    point3 *sums;
} repair;

static void copy_part(triangle_list *to, const triangle_list *from, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++)
        triangles_add(to, from->at[i][0], from->at[i][1], from->at[i][2]);
}

static void flip_from(triangle_list *triangles, size_t first) {
    for (size_t i = first; i < triangles->count; i++)
        triangle_flip(triangles->at[i]);
}

/* Makes an outward shell of the triangles from `first` on. `part` is NULL for a sheet. */
static bool end_shell(repair *self, size_t first, const soup_part *part) {
    closed_mesh *out = self->out;
    if (out->points.failed || out->triangles.failed ||
        !RESERVE(self->shells, self->shell_capacity, out->shell_count + 1))
        return false;
    size_t count = out->triangles.count - first;
    double volume = soup_volume(&out->points, &out->triangles, first, count);
    if (volume < 0)
        flip_from(&out->triangles, first);
    shell *made = &self->shells[out->shell_count++];
    *made = (shell){first, count, fabs(volume), part && volume < 0 ? FACED_IN : FACED_OUT};
    if (part && part->turned_area > 0.25 * part->area)
        made->was = FACED_BOTH;
    return true;
}

/* A part with faces on both sides is closed too, but holds nothing. Of each two faces, one is
 * turned towards any given direction. */
static void copy_one_side(const repair *self, triangle_list *to, const soup_part *part) {
    for (size_t i = part->first; i < part->first + part->count; i++)
        if (point3_dot(soup_area_vector(&self->out->points, self->open.at[i]),
                       (point3){{0.5698, 0.7549, 0.3247}}) > 0)
            copy_part(to, &self->open, i, 1);
}

static bool take_closed_parts(repair *self) {
    soup_parts parts;
    triangle_list rest = {0};
    bool made = soup_find_parts(&self->out->points, &self->open, &parts);
    for (size_t i = 0; made && i < parts.count; i++) {
        const soup_part *part = &parts.at[i];
        size_t first = self->out->triangles.count;
        bool is_closed =
            part->open_edges == 0 && fabs(soup_volume(&self->out->points, &self->open, part->first,
                                                      part->count)) > 1e-6 * pow(part->area, 1.5);
        if (part->open_edges == 0 && !is_closed)
            copy_one_side(self, &rest, part);
        else
            copy_part(is_closed ? &self->out->triangles : &rest, &self->open, part->first,
                      part->count);
        made = !is_closed || end_shell(self, first, part);
    }
    soup_parts_release(&parts);
    free(self->open.at);
    self->open = rest;
    return made && !rest.failed;
}

/* Gives the ends of the part's next open edge. *edge starts at 0. */
static bool next_open_edge(const repair *self, const soup_parts *parts, const soup_part *part,
                           size_t *edge, uint32_t ends[2]) {
    for (; *edge < 3 * part->count; ++*edge) {
        size_t triangle = part->first + *edge / 3, corner = *edge % 3;
        if (parts->open[triangle] >> corner & 1) {
            ends[0] = self->open.at[triangle][corner];
            ends[1] = self->open.at[triangle][(corner + 1) % 3];
            ++*edge;
            return true;
        }
    }
    return false;
}

/* Adds the part, and then a fan over each of its holes. */
static bool add_capped(repair *self, const soup_parts *parts, const soup_part *part,
                       triangle_list *to) {
    point_list *points = &self->out->points;
    uint32_t ends[2], *hole = self->slots;
    copy_part(to, &self->open, part->first, part->count);
    for (size_t edge = 0; next_open_edge(self, parts, part, &edge, ends);)
        self->sums[hole[ends[0]] = ends[0]] = (point3){{0}};
    for (size_t edge = 0; next_open_edge(self, parts, part, &edge, ends);)
        groups_join(hole, ends[0], ends[1]);
    /* A hole's lowest point keeps the count of its edges, and the index of its middle. */
    for (size_t edge = 0; next_open_edge(self, parts, part, &edge, ends);) {
        double *kept = self->sums[groups_find(hole, ends[0])].at;
        if (kept[0]++ == 0)
            kept[1] = points_add(points, points->at[ends[0]]);
        uint32_t middle = (uint32_t)kept[1];
        points->at[middle] = point3_lerp(points->at[middle], points->at[ends[0]], 1 / kept[0]);
        triangles_add(to, ends[1], ends[0], middle);
    }
    return !to->failed && !points->failed;
}

static double corner_angle(const point_list *points, const uint32_t corners[3], size_t corner) {
    point3 at = points->at[corners[corner]];
    point3 a = point3_sub(points->at[corners[(corner + 1) % 3]], at),
           b = point3_sub(points->at[corners[(corner + 2) % 3]], at);
    double sine = point3_length(point3_cross(a, b));
    /* The slivers that fill cracks face no way in particular. */
    return sine > 1e-3 * point3_length(a) * point3_length(b) || point3_dot(a, b) > 0
               ? atan2(sine, point3_dot(a, b))
               : 0;
}

/* Adds the part moved half of the thickness each way, with a rim. */
static bool add_sheet(repair *self, const soup_parts *parts, const soup_part *part,
                      double *angles) {
    closed_mesh *out = self->out;
    uint32_t(*triangles)[3] = self->open.at + part->first, *front = self->slots, ends[2];
    size_t first = out->triangles.count;
    for (size_t i = 0; i < 3 * part->count; i++) {
        uint32_t point = triangles[i / 3][i % 3];
        self->sums[point] = (point3){{0}};
        angles[point] = front[point] = 0;
    }
    for (size_t i = 0; i < 3 * part->count; i++) {
        uint32_t point = triangles[i / 3][i % 3];
        double angle = corner_angle(&out->points, triangles[i / 3], i % 3);
        self->sums[point] =
            point3_step(self->sums[point],
                        point3_unit(soup_area_vector(&out->points, triangles[i / 3])), angle);
        angles[point] += angle;
    }
    for (size_t i = 0; i < 3 * part->count; i++) {
        uint32_t point = triangles[i / 3][i % 3];
        if (front[point])
            continue;
        /* At a crease the mean normal is short, and the corner must move further. */
        double half =
            self->thickness / 2 / fmax(point3_length(self->sums[point]) / angles[point], 0.5);
        point3 at = out->points.at[point], normal = point3_unit(self->sums[point]);
        front[point] = points_add(&out->points, point3_step(at, normal, half));
        points_add(&out->points, point3_step(at, normal, -half));
    }
    for (size_t i = 0; i < part->count; i++) {
        uint32_t a = front[triangles[i][0]], b = front[triangles[i][1]], c = front[triangles[i][2]];
        triangles_add(&out->triangles, a, b, c);
        triangles_add(&out->triangles, a + 1, c + 1, b + 1);
    }
    for (size_t edge = 0; next_open_edge(self, parts, part, &edge, ends);) {
        uint32_t a = front[ends[0]], b = front[ends[1]];
        triangles_add(&out->triangles, b, a, a + 1);
        triangles_add(&out->triangles, b, a + 1, b + 1);
    }
    return end_shell(self, first, NULL);
}

static bool is_covered(const repair *self, const solid *all, size_t triangle) {
    point3 a = solid_corner(all, triangle, 0), b = solid_corner(all, triangle, 1),
           c = solid_corner(all, triangle, 2);
    point3 normal = point3_unit(triangle_area_vector(a, b, c));
    return solid_contains(
        all, point3_step(triangle_middle(a, b, c), normal, JUST_OUTSIDE * self->diagonal));
}

/* Caps every part on trial. Holes that other parts then cover do not count against it. */
static bool choose_solids(repair *self, const soup_parts *parts, double most_holes,
                          bool *is_solid) {
    closed_mesh *out = self->out;
    size_t point_count = out->points.count;
    triangle_list trial = {0};
    solid all = {0};
    copy_part(&trial, &out->triangles, 0, out->triangles.count);
    bool made = true;
    for (size_t i = 0; made && i < parts->count; i++) {
        size_t first = trial.count;
        made = add_capped(self, parts, &parts->at[i], &trial);
        if (made && soup_volume(&out->points, &trial, first, trial.count - first) < 0)
            flip_from(&trial, first);
    }
    made = made && solid_init(&all, out->points.at, out->points.count, trial.at[0], trial.count);
    for (size_t i = 0, first = out->triangles.count; made && i < parts->count; i++) {
        const soup_part *part = &parts->at[i];
        size_t count = part->count + part->open_edges;
        double holes = 0, seen = 0;
        for (size_t cap = first + part->count; cap < first + count; cap++) {
            double area = point3_length(soup_area_vector(&out->points, trial.at[cap]));
            holes += area;
            seen += is_covered(self, &all, cap) ? 0 : area;
        }
        is_solid[i] = seen <= most_holes * part->area && holes < 0.9 * part->area &&
                      soup_volume(&out->points, &trial, first, count) > 1e-6 * pow(part->area, 1.5);
        first += count;
    }
    out->points.count = point_count;
    solid_release(&all);
    free(trial.at);
    return made;
}

static bool close_open_parts(repair *self, warning_sink warn) {
    closed_mesh *out = self->out;
    bool guessed = self->thickness == 0;
    if (guessed)
        self->thickness = GUESSED_THICKNESS * self->diagonal;
    soup_parts parts;
    bool made = soup_find_parts(&out->points, &self->open, &parts);
    bool *is_solid = alloc_array(parts.count, sizeof *is_solid);
    double *angles = alloc_array(out->points.count, sizeof *angles);
    self->slots = alloc_array(out->points.count, sizeof *self->slots);
    self->sums = alloc_array(out->points.count, sizeof *self->sums);
    made =
        made && is_solid && angles && self->slots && self->sums &&
        choose_solids(self, &parts, guessed ? HOLES_OF_A_SOLID : HOLES_GIVEN_THICKNESS, is_solid);
    size_t capped = 0, sheets = 0;
    for (size_t i = 0; made && i < parts.count; i++) {
        const soup_part *part = &parts.at[i];
        size_t first = out->triangles.count;
        if (is_solid[i]) {
            made = add_capped(self, &parts, part, &out->triangles) && end_shell(self, first, part);
            capped++;
        } else if (part->area > 1e-10 * self->diagonal * self->diagonal) {
            made = add_sheet(self, &parts, part, angles);
            sheets++;
        }
    }
    if (made && capped)
        warn_at(warn, NULL, 0, "closed the holes of %zu open part%s, to be solid%s", capped,
                capped == 1 ? "" : "s", guessed ? "; for thin walls, give --thickness" : "");
    if (made && sheets && guessed)
        warn_at(warn, NULL, 0,
                "guessed that %zu open sheet%s %.3g m thick; the frequencies depend on it, so give "
                "--thickness",
                sheets, sheets == 1 ? " is" : "s are", self->thickness);
    soup_parts_release(&parts);
    free(is_solid);
    free(angles);
    return made;
}

static bool is_enclosed(const repair *self, const solid *all, const shell *which) {
    size_t step = which->count / 64 + 1;
    for (size_t i = 0; i < which->count; i += step)
        if (!is_covered(self, all, which->first + i))
            return false;
    return true;
}

/* Editors that recalculate normals turn the lining of a hollow object outwards too. Nobody buries a
 * solid part of that size. */
static bool fills_most_of(const repair *self, const shell *which, const shell *largest) {
    if (which->volume <= 0.5 * largest->volume)
        return false;
    for (const shell *each = self->shells; each < self->shells + self->out->shell_count; each++)
        if (each != which && each != largest && each->volume >= which->volume)
            return false;
    return true;
}

/* A cavity is an enclosed shell that did not face the way that the largest did, or a lining. */
static bool turn_cavities(repair *self, warning_sink warn) {
    closed_mesh *out = self->out;
    out->outer_count = out->triangles.count;
    if (out->shell_count < 2)
        return true;
    const shell *largest = self->shells;
    for (size_t i = 1; i < out->shell_count; i++)
        largest = self->shells[i].volume > largest->volume ? &self->shells[i] : largest;
    solid all;
    triangle_list sorted = {0};
    bool made = solid_init(&all, out->points.at, out->points.count, out->triangles.at[0],
                           out->triangles.count);
    size_t buried = 0;
    for (shell *each = self->shells; made && each < self->shells + out->shell_count; each++) {
        bool enclosed = each != largest && is_enclosed(self, &all, each);
        each->is_cavity = enclosed && (each->was != largest->was || each->was == FACED_BOTH);
        if (enclosed && !each->is_cavity && fills_most_of(self, each, largest)) {
            each->is_cavity = true;
            warn_at(warn, NULL, 0,
                    "a surface inside faces outwards, but fills most of the object, so it counts "
                    "as a hollow; for a solid, delete it");
        }
        buried += enclosed && !each->is_cavity && each->volume > 0.1 * largest->volume;
        if (!each->is_cavity)
            copy_part(&sorted, &out->triangles, each->first, each->count);
    }
    out->outer_count = sorted.count;
    for (size_t i = 0; made && i < out->shell_count; i++)
        if (self->shells[i].is_cavity)
            copy_part(&sorted, &out->triangles, self->shells[i].first, self->shells[i].count);
    flip_from(&sorted, out->outer_count);
    if (buried)
        warn_at(warn, NULL, 0,
                "a large part inside another faces outwards, so it counts as solid; for a hollow, "
                "turn its faces inwards");
    solid_release(&all);
    free(out->triangles.at);
    out->triangles = sorted;
    return made && !sorted.failed;
}

static bool start(repair *self, const modal_mesh *mesh, double scale) {
    closed_mesh *out = self->out;
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        points_add(&out->points, point3_scale(point3_of(mesh->vertices[i]), scale));
    for (size_t i = 0; i < mesh->triangle_count && !out->points.failed; i++) {
        const uint32_t *at = mesh->triangles + 3 * i;
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
            triangles_add(&self->open, at[0], at[1], at[2]);
        for (int corner = 0; corner < 3; corner++)
            box3_include(&bounds, out->points.at[at[corner]]);
    }
    self->diagonal = box3_diagonal(bounds);
    out->twins = groups_make(mesh->vertex_count);
    return out->twins && !out->points.failed && !self->open.failed;
}

airbend_status mesh_repair(const modal_mesh *mesh, double scale, double thickness,
                           warning_sink warn, closed_mesh *out, airbend_error *error) {
    *out = (closed_mesh){0};
    repair self = {.out = out, .thickness = thickness};
    /* Each remedy is only for what is still open, so that it cannot spoil a sound part. */
    bool made = start(&self, mesh, scale) && take_closed_parts(&self);
    if (made && self.open.count)
        made = weld_equal_points(&out->points, &self.open, out->twins) && take_closed_parts(&self);
    if (made && self.open.count)
        made = weld_equal_triangles(&self.open) &&
               weld_cracks(&out->points, &self.open, WIDEST_CRACK * self.diagonal, out->twins) &&
               take_closed_parts(&self);
    if (made && self.open.count)
        made = close_open_parts(&self, warn);
    else if (made && thickness > 0)
        warn_at(warn, NULL, 0,
                "the mesh is closed, so --thickness does nothing; for a hollow object, give it an "
                "inner surface or an opening");
    made = made && turn_cavities(&self, warn);
    for (uint32_t i = 0; made && i < mesh->vertex_count; i++)
        out->twins[i] = groups_find(out->twins, i);
    free(self.open.at);
    free(self.shells);
    free(self.slots);
    free(self.sums);
    if (!made)
        return fail_memory(error);
    return out->shell_count
               ? AIRBEND_OK
               : fail(error, AIRBEND_EINVAL, "the mesh is empty: none of its faces has any area");
}

void closed_mesh_release(closed_mesh *self) {
    free(self->points.at);
    free(self->triangles.at);
    free(self->twins);
    *self = (closed_mesh){0};
}
