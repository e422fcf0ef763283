// Lower bounds on subsequence DTW costs; kernels.h explains the bound. Four query frames at a time
// go through two stages: the first finds their costs to every template frame, and the second
// carries each template's recurrence through them.
#version 450

layout(local_size_x = 64) in;

layout(push_constant) uniform Step {
    uint stage, first_row, row_count;
    uint lanes, joint_count, item_count;
    float one, intercept, slope, slack;
};

// As in library.h: [frame][joint][x,y,z,w][lane].
layout(binding = 0, std430) readonly buffer Templates { float templates[]; };
// Per block: its first frame and its length.
layout(binding = 1, std430) readonly buffer Blocks { uvec2 blocks[]; };
layout(binding = 2, std430) readonly buffer Weights { float weights[]; };
layout(binding = 3, std430) readonly buffer Query { vec4 query[]; };
// These two are [frame][lane].
layout(binding = 4, std430) buffer Costs { vec4 costs[]; };
layout(binding = 5, std430) buffer Totals { float totals[]; };
layout(binding = 6, std430) writeonly buffer Bounds { float bounds[]; };

const float FAR = 1e30;

void find_costs(uint item) {
    uint at = item / lanes * joint_count * 4 * lanes + item % lanes;
    uvec4 rows = (first_row + min(uvec4(0, 1, 2, 3), row_count - 1)) * joint_count;
    vec4 sum = vec4(0);
    for (uint joint = 0; joint < joint_count; joint++, at += 4 * lanes) {
        vec4 r = vec4(templates[at], templates[at + lanes], templates[at + 2 * lanes],
                      templates[at + 3 * lanes]);
        vec4 u = one - abs(vec4(dot(query[rows.x + joint], r), dot(query[rows.y + joint], r),
                                dot(query[rows.z + joint], r), dot(query[rows.w + joint], r)));
        sum += weights[joint] * (sqrt(u) * (intercept + slope * u) - slack);
    }
    costs[item] = max(sum, 0);
}

void warp(uint place) {
    uvec2 block = blocks[place / lanes];
    vec4 left = vec4(FAR);
    float diagonal = FAR, least = FAR;
    uint at = block.x * lanes + place % lanes;
    for (uint column = 0; column < block.y; column++, at += lanes) {
        float up = first_row == 0 ? 0 : totals[at];
        vec4 cost = costs[at], before = min(vec4(diagonal, left.xyz), left);
        left.x = cost.x + min(before.x, up);
        left.y = cost.y + min(before.y, left.x);
        left.z = cost.z + min(before.z, left.y);
        left.w = cost.w + min(before.w, left.z);
        diagonal = up;
        totals[at] = left[row_count - 1];
        least = min(least, left[row_count - 1]);
    }
    bounds[place] = least;
}

void main() {
    uint item = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x +
                gl_GlobalInvocationID.x;
    if (item >= item_count)
        return;
    if (stage == 0)
        find_costs(item);
    else
        warp(item);
}
