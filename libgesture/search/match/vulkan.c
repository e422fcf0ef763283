#include "libgesture/search/match/vulkan.h"

#include "common/error.h"
#include "optional/vulkan.h"
#if AIRBEND_WITH_VULKAN

#include "common/memory.h"

#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

// clang-format off
#define VULKAN_FUNCTIONS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceQueueFamilyProperties) X(GetPhysicalDeviceMemoryProperties) \
    X(CreateDevice) X(DestroyDevice) X(GetDeviceQueue) X(QueueSubmit) X(QueueWaitIdle) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(AllocateMemory) \
    X(FreeMemory) X(BindBufferMemory) X(MapMemory) X(CreateShaderModule) X(DestroyShaderModule) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
    X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateComputePipelines) X(DestroyPipeline) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) X(BeginCommandBuffer) \
    X(EndCommandBuffer) X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) \
    X(CmdDispatch) X(CmdCopyBuffer) X(CmdPipelineBarrier)
// clang-format on

/* Every device allows this many groups along an axis. */
enum { MAX_GROUPS_ACROSS = 65535, MAX_CHOICES = 32 };

typedef struct device_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
} device_buffer;

struct compute {
    void *loader;
#define DECLARE(name) PFN_vk##name name;
    VULKAN_FUNCTIONS(DECLARE)
    VkInstance instance;
    VkPhysicalDevice hardware;
    VkPhysicalDeviceProperties properties;
    uint32_t queue_family;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    device_buffer buffers[COMPUTE_MAX_BUFFERS], staging; /* which ends as the host's exchange */
    VkBuffer exchange;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet set;
    VkPipelineLayout pipeline_layout;
    VkPipeline pipeline;
    uint32_t constants_size;
};

static airbend_status check(VkResult result, const char *action, airbend_error *error) {
    if (result >= VK_SUCCESS)
        return AIRBEND_OK;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return fail(error, AIRBEND_ENOMEM, "Vulkan has too little memory to %s", action);
    return fail(error, AIRBEND_EUNSUPPORTED, "Vulkan cannot %s (error %d)", action, (int)result);
}

static airbend_status fail_no_device(airbend_error *error) {
    return fail(error, AIRBEND_EUNSUPPORTED,
                "no Vulkan device was found; install libvulkan1 and your GPU's driver, or "
                "mesa-vulkan-drivers");
}

static airbend_status open_instance(compute *self, airbend_error *error) {
    self->loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    void *symbol = self->loader ? dlsym(self->loader, "vkGetInstanceProcAddr") : NULL;
    if (!symbol)
        return fail_no_device(error);
    PFN_vkGetInstanceProcAddr find;
    memcpy(&find, &symbol, sizeof find);
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)find(NULL, "vkCreateInstance");
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance;
    if (!create || create(&info, NULL, &instance) != VK_SUCCESS)
        return fail_no_device(error);
    self->instance = instance;
#define LOAD(name) self->name = (PFN_vk##name)find(instance, "vk" #name);
    VULKAN_FUNCTIONS(LOAD)
    return AIRBEND_OK;
}

static int preference(VkPhysicalDeviceType type) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return 3;
    return type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU ? 2 : 1;
}

static void consider(compute *self, VkPhysicalDevice hardware) {
    VkPhysicalDeviceProperties properties;
    self->GetPhysicalDeviceProperties(hardware, &properties);
    if (self->hardware &&
        preference(properties.deviceType) <= preference(self->properties.deviceType))
        return;
    VkQueueFamilyProperties families[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    self->GetPhysicalDeviceQueueFamilyProperties(hardware, &count, families);
    for (uint32_t family = 0; family < count; family++) {
        if (families[family].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            self->hardware = hardware;
            self->properties = properties;
            self->queue_family = family;
            return;
        }
    }
}

static airbend_status open_device(compute *self, airbend_error *error) {
    VkPhysicalDevice choices[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    if (self->EnumeratePhysicalDevices(self->instance, &count, choices) < VK_SUCCESS)
        return fail_no_device(error);
    for (uint32_t i = 0; i < count; i++)
        consider(self, choices[i]);
    if (!self->hardware)
        return fail_no_device(error);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = self->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    VkDevice device;
    TRY(check(self->CreateDevice(self->hardware, &info, NULL, &device), "open its device", error));
    self->device = device;
    self->GetDeviceQueue(device, self->queue_family, 0, &self->queue);

    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = self->queue_family};
    TRY(check(self->CreateCommandPool(device, &pool, NULL, &self->command_pool), "start", error));
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = self->command_pool,
                                            .commandBufferCount = 1};
    return check(self->AllocateCommandBuffers(device, &commands, &self->commands), "start", error);
}

/* The first of the allowed types that has these properties, or memoryTypeCount. */
static uint32_t first_type(const VkPhysicalDeviceMemoryProperties *offered, uint32_t allowed,
                           VkMemoryPropertyFlags wanted) {
    uint32_t type = 0;
    while (type < offered->memoryTypeCount &&
           !(allowed >> type & 1 && (offered->memoryTypes[type].propertyFlags & wanted) == wanted))
        type++;
    return type;
}

/* Vulkan promises every buffer a type that is local to the device and one that is coherent with the
 * host. The host reads the latter slowly unless it is also cached, which is not promised. */
static uint32_t choose_type(const compute *self, uint32_t allowed, bool is_shared) {
    VkPhysicalDeviceMemoryProperties offered;
    self->GetPhysicalDeviceMemoryProperties(self->hardware, &offered);
    if (!is_shared)
        return first_type(&offered, allowed, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t cached = first_type(&offered, allowed, coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    return cached < offered.memoryTypeCount ? cached : first_type(&offered, allowed, coherent);
}

static airbend_status create_buffer(compute *self, size_t size, bool is_shared, device_buffer *out,
                                    airbend_error *error) {
    if (size > self->properties.limits.maxStorageBufferRange)
        return fail(error, AIRBEND_ELIMIT, "the templates need %zu MB, but %s takes %u MB at most",
                    size >> 20, self->properties.deviceName,
                    self->properties.limits.maxStorageBufferRange >> 20);
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const char *action = "hold the templates";
    TRY(check(self->CreateBuffer(self->device, &info, NULL, &out->handle), action, error));
    VkMemoryRequirements needs;
    self->GetBufferMemoryRequirements(self->device, out->handle, &needs);
    uint32_t type = choose_type(self, needs.memoryTypeBits, is_shared);
    if (type >= VK_MAX_MEMORY_TYPES || !(needs.memoryTypeBits >> type & 1))
        return check(VK_ERROR_FEATURE_NOT_PRESENT, action, error);
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex = type};
    TRY(check(self->AllocateMemory(self->device, &memory, NULL, &out->memory), action, error));
    TRY(check(self->BindBufferMemory(self->device, out->handle, out->memory, 0), action, error));
    if (is_shared)
        TRY(check(self->MapMemory(self->device, out->memory, 0, size, 0, &out->mapped), action,
                  error));
    return AIRBEND_OK;
}

static void destroy_buffer(compute *self, device_buffer *buffer) {
    self->DestroyBuffer(self->device, buffer->handle, NULL);
    self->FreeMemory(self->device, buffer->memory, NULL);
    *buffer = (device_buffer){0};
}

/* Makes what has been written so far visible to later shaders, copies and the host. */
static void add_barrier(compute *self) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT |
                         VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT |
                         VK_ACCESS_HOST_READ_BIT};
    VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    self->CmdPipelineBarrier(self->commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                             &barrier, 0, NULL, 0, NULL);
}

static void add_copy(compute *self, VkBuffer from, VkBuffer to, size_t offset, size_t size) {
    self->CmdCopyBuffer(self->commands, from, to, 1, &(VkBufferCopy){offset, offset, size});
    add_barrier(self);
}

static airbend_status upload(compute *self, const compute_buffer *source, VkBuffer to,
                             airbend_error *error) {
    TRY(create_buffer(self, source->size, true, &self->staging, error));
    memcpy(self->staging.mapped, source->content, source->size);
    TRY(compute_begin(self, error));
    add_copy(self, self->staging.handle, to, 0, source->size);
    TRY(compute_finish(self, error));
    destroy_buffer(self, &self->staging);
    return AIRBEND_OK;
}

static airbend_status create_set(compute *self, const compute_program *program,
                                 airbend_error *error) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const char *action = "bind its buffers";
    uint32_t count = (uint32_t)program->buffer_count;
    VkDescriptorSetLayoutBinding bindings[COMPUTE_MAX_BUFFERS];
    VkDescriptorBufferInfo ranges[COMPUTE_MAX_BUFFERS];
    for (uint32_t i = 0; i < count; i++) {
        TRY(create_buffer(self, program->buffers[i].size, false, &self->buffers[i], error));
        bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        ranges[i] = (VkDescriptorBufferInfo){self->buffers[i].handle, 0, VK_WHOLE_SIZE};
    }
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings};
    TRY(check(self->CreateDescriptorSetLayout(self->device, &layout, NULL, &self->set_layout),
              action, error));
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){type, count}};
    TRY(check(self->CreateDescriptorPool(self->device, &pool, NULL, &self->set_pool), action,
              error));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = self->set_pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &self->set_layout};
    TRY(check(self->AllocateDescriptorSets(self->device, &set, &self->set), action, error));
    for (uint32_t i = 0; i < count; i++) {
        VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = self->set,
                                      .dstBinding = i,
                                      .descriptorCount = 1,
                                      .descriptorType = type,
                                      .pBufferInfo = &ranges[i]};
        self->UpdateDescriptorSets(self->device, 1, &write, 0, NULL);
    }
    return AIRBEND_OK;
}

static airbend_status create_pipeline(compute *self, const compute_program *program,
                                      airbend_error *error) {
    const char *action = "compile the shader";
    self->constants_size = (uint32_t)program->constants_size;
    VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0, self->constants_size};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &self->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &constants};
    TRY(check(self->CreatePipelineLayout(self->device, &layout, NULL, &self->pipeline_layout),
              action, error));
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = program->code_size,
                                     .pCode = program->code};
    VkShaderModule shader;
    TRY(check(self->CreateShaderModule(self->device, &code, NULL, &shader), action, error));
    VkComputePipelineCreateInfo pipeline = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader,
                  .pName = "main"},
        .layout = self->pipeline_layout};
    VkResult result = self->CreateComputePipelines(self->device, VK_NULL_HANDLE, 1, &pipeline, NULL,
                                                   &self->pipeline);
    self->DestroyShaderModule(self->device, shader, NULL);
    return check(result, action, error);
}

static airbend_status set_up(compute *self, const compute_program *program, airbend_error *error) {
    TRY(open_instance(self, error));
    TRY(open_device(self, error));
    TRY(create_set(self, program, error));
    TRY(create_pipeline(self, program, error));
    for (size_t i = 0; i < program->buffer_count; i++)
        if (program->buffers[i].content)
            TRY(upload(self, &program->buffers[i], self->buffers[i].handle, error));
    size_t last = program->buffer_count - 1;
    self->exchange = self->buffers[last].handle;
    return create_buffer(self, program->buffers[last].size, true, &self->staging, error);
}

airbend_status compute_create(const compute_program *program, compute **out, airbend_error *error) {
    *out = NULL;
    compute *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    airbend_status status = set_up(self, program, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        compute_free(self);
    return status;
}

void compute_free(compute *self) {
    if (!self)
        return;
    if (self->device) {
        self->DestroyPipeline(self->device, self->pipeline, NULL);
        self->DestroyPipelineLayout(self->device, self->pipeline_layout, NULL);
        self->DestroyDescriptorPool(self->device, self->set_pool, NULL);
        self->DestroyDescriptorSetLayout(self->device, self->set_layout, NULL);
        self->DestroyCommandPool(self->device, self->command_pool, NULL);
        for (size_t i = 0; i < COMPUTE_MAX_BUFFERS; i++)
            destroy_buffer(self, &self->buffers[i]);
        destroy_buffer(self, &self->staging);
        self->DestroyDevice(self->device, NULL);
    }
    if (self->instance)
        self->DestroyInstance(self->instance, NULL);
    if (self->loader)
        dlclose(self->loader);
    free(self);
}

const char *compute_device_name(const compute *self) {
    return self->properties.deviceName;
}

void *compute_exchange(const compute *self) {
    return self->staging.mapped;
}

airbend_status compute_begin(compute *self, airbend_error *error) {
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY(check(self->BeginCommandBuffer(self->commands, &info), "record commands", error));
    self->CmdBindPipeline(self->commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->pipeline);
    self->CmdBindDescriptorSets(self->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                self->pipeline_layout, 0, 1, &self->set, 0, NULL);
    return AIRBEND_OK;
}

void compute_dispatch(compute *self, const void *constants, size_t item_count) {
    size_t groups = (item_count + COMPUTE_GROUP_SIZE - 1) / COMPUTE_GROUP_SIZE;
    size_t down = groups / MAX_GROUPS_ACROSS + 1, across = (groups + down - 1) / down;
    self->CmdPushConstants(self->commands, self->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           self->constants_size, constants);
    self->CmdDispatch(self->commands, (uint32_t)across, (uint32_t)down, 1);
    add_barrier(self);
}

void compute_send(compute *self, size_t offset, size_t size) {
    add_copy(self, self->staging.handle, self->exchange, offset, size);
}

void compute_fetch(compute *self, size_t offset, size_t size) {
    add_copy(self, self->exchange, self->staging.handle, offset, size);
}

airbend_status compute_finish(compute *self, airbend_error *error) {
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &self->commands};
    TRY(check(self->EndCommandBuffer(self->commands), "record commands", error));
    TRY(check(self->QueueSubmit(self->queue, 1, &submit, VK_NULL_HANDLE), "run", error));
    return check(self->QueueWaitIdle(self->queue), "run", error);
}

#endif
