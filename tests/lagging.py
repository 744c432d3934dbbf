"""A client on a poor connection."""


def deliver_each_press(world, times):
    """As when a lagging client sends a press again before the first is answered."""
    backend = world.env.backend
    feed = backend.subscribers.pop()

    def repeating(event, payload):
        feed(event, payload)
        for _ in range(times - 1 if event == "INTERACTION_CREATE" else 0):
            user_id = int(payload["member"]["user"]["id"])
            again = backend.new_interaction(3, world.channel.id, user_id, int(payload["guild_id"]))
            again.source_message_id = int(payload["message"]["id"])
            feed(event, {**payload, "id": str(again.id), "token": again.token})

    backend.subscribers.append(repeating)
