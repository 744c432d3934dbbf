-- The time is Discord's, so nothing is kept for undoing a wrong clock.
DROP TABLE clock_gaps;
ALTER TABLE uptime DROP COLUMN latest_at;
ALTER TABLE outbox DROP COLUMN touched_at;
DELETE FROM outbox WHERE message_id IN (SELECT id FROM messages WHERE kind = 'withdrawn');
DELETE FROM messages WHERE kind = 'withdrawn';
