export type NotificationSettings = object;
