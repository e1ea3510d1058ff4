// Code that the fleet's first paint can do without. It is fetched right after, and not on first use: by then the
// network may be part of the incident.
import { lazyRouteComponent } from '@tanstack/react-router';
import { useEffect } from 'react';
import { useFleet } from './queries.ts';

const AFTER_FIRST_PAINT_MS = 300;

const waiting: { preload?(): unknown }[] = [];

/** A component that suspends until its module has arrived. */
export const later: typeof lazyRouteComponent = (load, name) => {
  const component = lazyRouteComponent(load, name);
  waiting.push(component);
  return component;
};

export function useFetchTheRest(): void {
  const hasPainted = useFleet().data !== undefined;
  useEffect(() => {
    if (!hasPainted) return;
    const timer = setTimeout(() => waiting.splice(0).map((component) => component.preload?.()), AFTER_FIRST_PAINT_MS);
    return () => clearTimeout(timer);
  }, [hasPainted]);
}
