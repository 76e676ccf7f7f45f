#pragma once

#include <gio/gio.h>

#include <thread>

#include "tests/support/support.hpp"

namespace permlens::test {

/// An HTTP server on a free loopback port, one request a connection.
class MockServer {
 public:
  /// `answer` gets the request's head and returns the whole reply.
  explicit MockServer(std::function<std::string(const std::string&)> answer) {
    GSocketAddress* wanted = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    GSocketAddress* bound = nullptr;
    REQUIRE(g_socket_listener_add_address(listener_, wanted, G_SOCKET_TYPE_STREAM,
                                          G_SOCKET_PROTOCOL_TCP, nullptr, &bound, nullptr));
    url = fmt::format("http://127.0.0.1:{}",
                      g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    g_object_unref(wanted);
    g_object_unref(bound);
    thread_ = std::thread([this, answer = std::move(answer)] {
      while (GSocket* socket =
                 g_socket_listener_accept_socket(listener_, nullptr, stop_, nullptr)) {
        std::string request;
        for (char letter = 0; !request.ends_with("\r\n\r\n") &&
                              g_socket_receive(socket, &letter, 1, stop_, nullptr) == 1;)
          request += letter;
        const std::string reply = answer(request);
        for (gssize sent = 0, more = 1; more > 0 && sent < std::ssize(reply); sent += more)
          more = g_socket_send(socket, reply.data() + sent, reply.size() - sent, stop_, nullptr);
        g_object_unref(socket);
      }
    });
  }
  ~MockServer() {
    g_cancellable_cancel(stop_);
    thread_.join();
    g_object_unref(listener_);
    g_object_unref(stop_);
  }

  std::string url;

 private:
  GSocketListener* listener_ = g_socket_listener_new();
  GCancellable* stop_ = g_cancellable_new();
  std::thread thread_;
};

}  // namespace permlens::test
