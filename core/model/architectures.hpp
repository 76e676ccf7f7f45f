#pragma once

#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/model/model.hpp"

namespace permlens {

// Each can pause between layers.
Task<std::shared_ptr<const Model>> load_xlnet(const Config& config, Weights& weights,
                                              Progress& progress);
Task<std::shared_ptr<const Model>> load_bert(const Config& config, Weights& weights,
                                             Progress& progress);
Task<std::shared_ptr<const Model>> load_gpt2(const Config& config, Weights& weights,
                                             Progress& progress);

}  // namespace permlens
