#pragma once

#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/model/model.hpp"

namespace permlens {

std::shared_ptr<const Model> load_xlnet(const Config& config, Weights& weights);

std::shared_ptr<const Model> load_bert(const Config& config, Weights& weights);
std::shared_ptr<const Model> load_gpt2(const Config& config, Weights& weights);

}  // namespace permlens
