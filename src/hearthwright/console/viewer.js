// An orbit view of a GLB. It draws only when something has changed, so an idle page costs nothing.
import { GLTFLoader, OrbitControls, THREE } from "nicegui-scene";

const FROM_THE_FRONT = new THREE.Vector3(0.62, 0.46, 1).normalize();
const FROM_ABOVE = new THREE.Vector3(0.3, 1.35, 0.8).normalize();
const TO_THE_SUN = new THREE.Vector3(-0.45, 1, 0.75).normalize();
const UP = new THREE.Vector3(0, 1, 0);
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 };

function corners({ min, max }) {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new THREE.Vector3(x, y, z))),
  );
}

function discard(model) {
  model?.removeFromParent();
  model?.traverse(({ geometry, material }) => {
    geometry?.dispose();
    material?.map?.dispose();
    material?.dispose();
  });
}

export default {
  template: `
    <div class="viewer" role="img" tabindex="0" :aria-label="label" :data-loaded="loaded"
         @keydown="press" @dblclick="frame">
      <canvas ref="canvas" :class="{ stale: loaded !== src }"></canvas>
      <p v-if="trouble" class="viewer-note">{{ trouble }}</p>
      <p v-else-if="src && loaded !== src" class="viewer-note"><span class="spinner"></span>Loading the model</p>
    </div>`,
  props: { src: String, label: String, sliced: Boolean },
  data: () => ({ loaded: null, trouble: "" }),
  watch: { src: "load" },

  mounted() {
    try {
      this.renderer = new THREE.WebGLRenderer({ canvas: this.$refs.canvas, antialias: true, alpha: true });
    } catch {
      this.trouble = "This browser has no WebGL, so there is no 3D view. Everything else works.";
      return;
    }
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.sun = new THREE.DirectionalLight(0xfff3e0, 1.9);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.normalBias = 0.06;
    const fill = new THREE.DirectionalLight(0xe6eeff, 0.55);
    fill.position.set(1, 0.3, -0.4);
    this.scene = new THREE.Scene();
    this.scene.add(this.sun, this.sun.target, fill, new THREE.HemisphereLight(0xffffff, 0xb9ab98, 2.1));
    this.camera = new THREE.PerspectiveCamera(28);
    this.controls = new OrbitControls(this.camera, this.$refs.canvas);
    this.controls.maxPolarAngle = Math.PI * 0.52;
    this.controls.addEventListener("change", this.draw);
    this.controls.addEventListener("start", () => (this.moved = true));
    this.$refs.canvas.addEventListener("webglcontextrestored", () => this.model && this.light());
    this.observer = new ResizeObserver(this.resize);
    this.observer.observe(this.$el);
    this.load();
  },

  beforeUnmount() {
    this.observer?.disconnect();
    discard(this.model);
    this.renderer?.dispose();
  },

  methods: {
    async load() {
      const { src } = this;
      if (!src || !this.renderer) return;
      this.trouble = "";
      try {
        const response = await fetch(src);
        if (!response.ok) throw new Error(await response.text());
        const { scene } = await new GLTFLoader().parseAsync(await response.arrayBuffer(), "");
        if (src === this.src) this.show(scene);
      } catch (error) {
        if (src === this.src) this.trouble = `The model could not be shown. ${error.message}`;
      }
    },

    show(model) {
      model.traverse((part) => {
        part.receiveShadow = true;
        part.castShadow = !part.material?.transparent;
      });
      discard(this.model);
      this.scene.add((this.model = model));
      this.box = new THREE.Box3().setFromObject(model);
      // Another level of the same build keeps the view that the user chose.
      const sameBuild = this.loaded?.split("?")[0] === this.src.split("?")[0];
      if (!(sameBuild && this.moved)) this.frame();
      this.light();
      this.loaded = this.src;
    },

    light() {
      const { center, radius } = this.box.getBoundingSphere(new THREE.Sphere());
      this.sun.target.position.copy(center);
      this.sun.position.copy(center).addScaledVector(TO_THE_SUN, 2 * radius);
      const reach = { left: -radius, right: radius, top: radius, bottom: -radius, near: radius, far: 3 * radius };
      Object.assign(this.sun.shadow.camera, reach).updateProjectionMatrix();
      this.renderer.shadowMap.needsUpdate = true;
      this.draw();
    },

    // Stand as near as still shows every corner of the build.
    frame() {
      if (!this.box) return;
      const back = this.sliced ? FROM_ABOVE : FROM_THE_FRONT;
      const right = UP.clone().cross(back).normalize();
      const up = back.clone().cross(right);
      const center = this.box.getCenter(new THREE.Vector3());
      center.y -= 0.18 * (this.box.max.y - this.box.min.y);
      const slope = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
      const needed = (corner) => {
        const at = corner.sub(center);
        return at.dot(back) + Math.max(Math.abs(at.dot(right)) / this.camera.aspect, Math.abs(at.dot(up))) / slope;
      };
      const distance = Math.max(...corners(this.box).map(needed));
      Object.assign(this.camera, { near: distance / 100, far: distance * 6 }).updateProjectionMatrix();
      this.camera.position.copy(center).addScaledVector(back, distance);
      this.controls.target.copy(center);
      this.controls.maxDistance = distance * 3;
      this.controls.update();
      this.moved = false;
    },

    resize() {
      const { clientWidth: width, clientHeight: height } = this.$el;
      if (!width || !height) return;
      this.renderer.setSize(width, height, false);
      this.camera.aspect = width / height;
      this.camera.updateProjectionMatrix();
      if (!this.moved) this.frame();
      this.draw();
    },

    press(event) {
      if (!this.box || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Home") this.frame();
      else if (event.key in TURNS || event.key in ZOOMS) this.orbit(TURNS[event.key], ZOOMS[event.key]);
      else return;
      event.preventDefault();
    },

    orbit([round, down] = [0, 0], zoom = 1) {
      const { position } = this.camera;
      const at = new THREE.Spherical().setFromVector3(position.sub(this.controls.target));
      at.set(at.radius * zoom, at.phi + down * 0.1, at.theta + round * 0.2).makeSafe();
      position.setFromSpherical(at).add(this.controls.target);
      this.moved = true;
      this.controls.update();
    },

    draw() {
      this.waiting ||= requestAnimationFrame(() => {
        this.waiting = 0;
        this.renderer.render(this.scene, this.camera);
      });
    },
  },
};
