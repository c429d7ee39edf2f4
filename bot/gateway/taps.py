"""Counting a double tap once, for buttons that may rightly be pressed again later."""

from bot.gateway.memory import memory_of
from bot.gateway.sending import Interaction, pressed_message
from mechanics.refusal import Refusal

_DOUBLE_TAP_SECONDS = 2


def ignore_double_tap(interaction: Interaction) -> None:
    """Refuse a tap that repeats the same person's last one within two seconds."""
    data = dict(interaction.data or {})
    message_id = pressed_message(interaction).id
    tap = interaction.user.id, message_id, data["custom_id"], str(data.get("values"))
    now = interaction.created_at.timestamp()

    last_taps = memory_of(interaction).last_taps
    last_id, last_time = last_taps.get(tap, (0, 0))
    # Refusing a tap that Discord delivered twice would take the one answer that it can have.
    if last_id != interaction.id and abs(now - last_time) < _DOUBLE_TAP_SECONDS:
        raise Refusal("double-tap")
    last_taps[tap] = interaction.id, now
