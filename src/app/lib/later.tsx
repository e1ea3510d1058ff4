// Code that the fleet's first paint can do without. It is fetched right after, and not on first use: by then the
// network may be part of the incident.

import { lazyRouteComponent } from '@tanstack/react-router';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { Toast } from '../components/toast.tsx';
import { useFleet } from './queries.ts';

const AFTER_FIRST_PAINT_MS = 300;
const NOT_LOADED = 'Part of this page could not be loaded. Reload it.';

const waiting: (() => unknown)[] = [];

export const laterScreen: typeof lazyRouteComponent = (load, name) => {
  const screen = lazyRouteComponent(load, name);
  waiting.push(() => screen.preload?.());
  return screen;
};

/** For what opens over a screen. If its code cannot be had, it says so and leaves that screen as it is. */
export function later<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const useOutcome = create<{ Loaded?: ComponentType<Props>; hasFailed?: true }>(() => ({}));
  const fetchIt = (): void =>
    void load().then(
      (Loaded) => useOutcome.setState({ Loaded }),
      () => useOutcome.setState({ hasFailed: true }),
    );
  waiting.push(fetchIt);
  return function Later(props): ReactNode {
    const { Loaded, hasFailed } = useOutcome();
    useEffect(() => {
      if (!Loaded) fetchIt();
    }, [Loaded]);
    return Loaded ? <Loaded {...props} /> : hasFailed && <Toast role="alert">{NOT_LOADED}</Toast>;
  };
}

export function useFetchTheRest(): void {
  const hasPainted = useFleet().data !== undefined;
  useEffect(() => {
    if (!hasPainted) return;
    const timer = setTimeout(() => {
      for (const fetchIt of waiting.splice(0)) fetchIt();
    }, AFTER_FIRST_PAINT_MS);
    return () => clearTimeout(timer);
  }, [hasPainted]);
}
