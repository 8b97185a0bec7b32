"""What Discord's documentation leaves open. Each default is the likelier way, and the bot must work both ways."""

from dataclasses import dataclass


@dataclass(slots=True)
class Unknowns:
    # The error code for a click's token that edits a message which the bot token posted.
    click_on_a_bot_post_gets: int | None = None
    silent_acknowledgement_cannot_edit_follow_ups: bool = False
    follow_ups_to_private_clicks_are_private: bool = False
    # Whose Use External Apps decides whether a guest's click can post in public: the guest's, unless this is set.
    installer_needs_external_apps: bool = False

    # Edits by token, and answers of type 7, in the limits that the bot token's edits have.
    token_edits_count_in_the_channel: bool = False
    token_edits_count_as_old: bool = False

    edits_ping: bool = False
    dismissed_messages_are_gone: bool = False
    # For so many seconds after its message was edited.
    clicks_are_lost_for: float = 0

    uploads_fail_in_edits: bool = False
    uploads_fail_in_follow_ups: bool = False
    # Seconds until an image given by URL has loaded, and Discord writes the message again as it was then.
    late_update_after: float | None = None
    custom_emoji_count_as_one: bool = False
    text_counts_in_utf16: bool = False

    token_uploads_need_attach_files: bool = False
    containers_need_embed_links: bool = False
    slow_mode_binds_apps: bool = False
    # Words that AutoMod blocks in an app's public messages.
    automod_blocks: tuple[str, ...] = ()
    private_threads_shut_the_bot_out: bool = False
    buttons_are_dead_in_archived_threads: bool = False
    # Whether the bot token can do nothing at all in a DM to which it cannot send.
    closed_dms_shut_the_bot_out: bool = False
